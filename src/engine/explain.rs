//! How a protocol tells what it did: as data that any panel, transcript or export can show.
//!
//! Sentences may hold `code spans` in backticks.

use serde::{Serialize, Serializer};

use super::{Moment, Protocol};

/// The wording side of a protocol. The search never calls it.
///
/// `tell`, `refuse`, `fields`, `events`, `shade` and `sample` may run for every step of a run, so their cost must
/// not grow with its length. The rest run once for each picture, and what they return must stay small.
pub trait Explain: Protocol {
    fn facts(&self, state: &Self::State) -> impl Serialize;

    /// A short list of `(name, value)`. The page compares it before and after `step` to show what changed.
    fn fields(&self, state: &Self::State, step: Option<Self::Step>) -> Vec<(String, String)>;

    /// One sentence on the start of a run.
    fn introduce(&self) -> String;

    /// One sentence on what a step did, with its numbers. `state` is the one after it.
    fn tell(&self, state: &Self::State, step: Self::Step, outcome: &Self::Outcome) -> String;

    /// One sentence on why a step cannot happen, and what it waits for.
    fn refuse(&self, state: &Self::State, step: Self::Step, refusal: &Self::Refusal) -> String;

    /// What is wrong, for a property that fails in this state.
    fn alarm(&self, state: &Self::State, property: usize) -> Alarm;

    /// The decisions that matter now, worked out with the real values. The most telling comes first.
    fn reasons(moment: &Moment<Self>) -> Vec<Reason>;

    /// The buttons worth showing. One whose first step cannot happen stays visible and says why.
    fn offers(&self, state: &Self::State) -> Vec<Offer>;

    /// The figures charted over the run.
    fn tracks(&self) -> Vec<Track>;

    /// Pushes one value for each track.
    fn sample(&self, state: &Self::State, values: &mut Vec<u64>);

    /// The parties of the sequence diagram, from left to right.
    fn lifelines(&self) -> Vec<String>;

    /// The status that shades a lifeline.
    fn shade(&self, state: &Self::State, lifeline: usize) -> Option<(&'static str, Tone)>;

    /// What a step adds to the sequence diagram. `state` is the one after it.
    fn events(&self, state: &Self::State, step: Self::Step, outcome: &Self::Outcome) -> Vec<Event>;

    /// Charts of one state, beside those over the run.
    fn plots(&self, _state: &Self::State) -> Vec<Plot> {
        Vec::new()
    }

    /// Steps that ran inside this one. They are shown, and not counted.
    fn inner_steps(_outcome: &Self::Outcome) -> Vec<Self::Step> {
        Vec::new()
    }

    /// Why a fix that is switched on does nothing in this state, other than for a missing prerequisite.
    fn dormant(&self, _state: &Self::State, _fix: usize) -> Option<String> {
        None
    }
}

/// A colour's meaning. Pictures pair it with a word or a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Muted,
    Accent,
    Good,
    Warn,
    Bad,
    /// One of six colours that tell things of one kind apart.
    Hue(u8),
}

pub struct Alarm {
    /// A few words, without a full stop.
    pub headline: &'static str,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Skipped,
    Broken,
}

/// The state in a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub mood: Mood,
    pub headline: Option<&'static str>,
    pub text: String,
}

/// A decision, worked out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reason {
    pub title: String,
    pub rows: Vec<Row>,
    /// Sentences below the rows, such as what a fix would change.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Whether this line came out well, if it is one that decides.
    pub passed: Option<bool>,
}

impl Reason {
    pub fn new(title: impl Into<String>) -> Reason {
        Reason { title: title.into(), ..Reason::default() }
    }

    pub fn row(&mut self, label: &str, value: String) {
        self.rows.push(Row { label: label.into(), value, passed: None });
    }

    pub fn test(&mut self, label: &str, value: String, passed: bool) {
        self.rows.push(Row { label: label.into(), value, passed: Some(passed) });
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

/// A button.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    /// One step or several, separated by commas.
    pub steps: String,
    /// If set, the page asks for a number, starting at this one, and appends it to `steps`.
    pub amount: Option<u64>,
}

impl Offer {
    pub fn new(label: impl Into<String>, steps: impl Into<String>) -> Offer {
        Offer { label: label.into(), steps: steps.into(), amount: None }
    }

    /// A button labelled with the step's own text.
    pub fn step(step: &dyn std::fmt::Display) -> Offer {
        let text = step.to_string();
        Offer::new(super::words::capitalised(&text), text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Solid,
    Dashed,
    /// A strip of statuses and not a line. Each value is an index into this list.
    Band(&'static [(&'static str, Tone)]),
}

/// A figure charted over the run. Tracks with the same `chart` title share a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub chart: String,
    pub label: String,
    pub tone: Tone,
    pub stroke: Stroke,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub title: String,
    pub x_label: &'static str,
    pub series: Vec<Series>,
    /// Vertical lines.
    pub x_rules: Vec<Rule>,
    /// Horizontal lines.
    pub y_rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub label: String,
    pub tone: Tone,
    pub stroke: Stroke,
    /// Joined by straight lines, in order of x. A step line has two points at each jump.
    pub points: Vec<(u64, u64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub at: u64,
    /// May be empty.
    pub label: String,
    pub tone: Tone,
}

/// Something in the sequence diagram. Lifelines are named by index.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Note {
        on: usize,
        text: String,
        tone: Tone,
    },
    /// A message that leaves and arrives within the step.
    Call {
        from: usize,
        to: usize,
        text: String,
        tone: Tone,
    },
    /// A message leaves. It is in flight until a `Receive` or `Drop` with the same `id`.
    Send {
        id: String,
        from: usize,
        to: usize,
        text: String,
    },
    /// Nobody waits for this message any longer.
    Stray {
        id: String,
        from: usize,
        to: usize,
        text: String,
    },
    Receive {
        id: String,
        from: usize,
        to: usize,
        text: String,
        tone: Tone,
    },
    Drop {
        id: String,
        from: usize,
        to: usize,
        text: String,
    },
}

/// A JSON object whose keys are names, in the order given.
pub struct Named<T>(pub Vec<(String, T)>);

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
