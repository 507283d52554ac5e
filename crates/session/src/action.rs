//! All that can happen to the page, and all that it can ask of the browser.

use crate::engine::search::Report;
use crate::engine::{Entry, Set, words};
use crate::ui::job::Job;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Learn,
    Play,
    Compare,
    Check,
}

impl Mode {
    pub const ALL: [Mode; 4] = [Mode::Learn, Mode::Play, Mode::Compare, Mode::Check];

    pub fn id(self) -> &'static str {
        ["learn", "play", "compare", "check"][self as usize]
    }

    pub fn parse(text: &str) -> Result<Mode, String> {
        words::find("mode", text, &Mode::ALL.map(Mode::id)).map(|index| Mode::ALL[index])
    }
}

/// Compare has two. Every other mode has only the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Share,
    Steps,
    Calculator,
    About,
    Keys,
}

/// A text field whose content has not been acted on yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Draft {
    Steps,
    Paste,
    Amount,
    Calculator(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Toml,
    Svg,
    Png,
    Mermaid,
    Markdown,
    Progress,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    Home,
    Protocol(Entry),
    Mode(Mode),
    NewRun,
    Story(usize),
    /// A scenario, lesson, progress record or link, and the name of its source.
    Open {
        name: String,
        text: String,
    },
    Address(String),
    /// Separated by commas.
    Steps(String),
    ApplyEditedSteps,
    Fixes(Side, Set),
    Config(&'static str, String),
    Branch(usize),

    Seek(usize),
    Forward,
    Back,
    /// Forward, or to the next beat in a lesson.
    Next,
    Previous,
    TogglePlay,
    PlayFrom(usize),
    Tick,
    Speed(usize),
    NextDifference,

    Bound(&'static str, String),
    /// One of the spec's scopes, or the defaults.
    Scope(Option<usize>),
    Check,
    Matrix,
    CancelSearches,
    BreakFromHere,
    /// A row of the matrix or the check itself, and a property.
    OpenTrace(Option<usize>, usize),
    Heard(Job, Result<Report, String>),

    Lesson(String),
    LessonFetched {
        id: String,
        text: Result<String, String>,
    },
    Beat(usize),
    Answer(usize),
    Hint,
    Judge,
    FinishLesson,
    LeaveLesson,

    Point(Side, Option<String>),
    Fold(Side, String),
    Menu(Side, String),
    Chart(usize),
    ToggleSequence,
    ToggleMore,
    Theme(bool),
    Dialog(Option<Dialog>),
    Draft(Draft, String),
    Sample(usize),
    Present(bool),
    Escape,
    Export(Export),
    Copy(String),
    Say(String),
    Fail(String),
    Dismiss,
}

/// What the browser has to do after an action.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    FetchLesson(String),
    SaveProgress,
    /// The next address gets a history entry of its own.
    Navigate,
    Fullscreen(bool),
    Download {
        name: String,
        mime: &'static str,
        text: String,
    },
    DownloadStage {
        name: String,
        png: bool,
    },
    Copy(String),
}
