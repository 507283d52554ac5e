//! One position in a run: its state, and the step that led to it.

use std::any::Any;
use std::rc::Rc;

use super::search;
use super::{Alarm, Event, Explain, Line, Mood, Offer, Plot, Protocol, Reason, Set, Spec, Tone, Verdict};

pub struct Moment<P: Protocol> {
    pub rules: Rc<P>,
    pub state: P::State,
    pub last: Last<P>,
    pub position: usize,
}

pub enum Last<P: Protocol> {
    Start,
    /// A `settle` with nothing to do.
    Idle,
    Took(P::Step, P::Outcome),
    Skipped(P::Step, P::Refusal),
}

impl<P: Protocol> Moment<P> {
    /// Moves on by one unrolled step; `None` is an idle `settle`.
    pub(super) fn take(&mut self, step: Option<P::Step>) {
        self.position += 1;
        self.last = match step.map(|step| (step, self.rules.check(&self.state, step))) {
            None => Last::Idle,
            Some((step, Ok(()))) => Last::Took(step, self.rules.apply(&mut self.state, step)),
            Some((step, Err(refusal))) => Last::Skipped(step, refusal),
        };
    }
}

/// A [`Moment`] of any protocol. A stage gets the typed one back through `Any`.
pub trait View: Any {
    fn spec(&self) -> &'static Spec;
    fn position(&self) -> usize;
    /// The facts, as JSON.
    fn facts(&self) -> String;
    fn violations(&self) -> Set;
    /// The properties whose condition is false, at rest or not.
    fn failing(&self) -> Set;
    /// The step that `settle` would take first.
    fn next_system_step(&self) -> Option<String>;
    /// The steps that a search would try from here and that can happen.
    fn enabled_steps(&self) -> Vec<String>;
    /// Why a written step would be skipped here, if it would. `Err` if it does not parse.
    fn refusal(&self, step: &str) -> Result<Option<String>, String>;
    fn skipped(&self) -> bool;
    /// What the last step did, or why it was skipped.
    fn told(&self) -> String;
    fn inner_steps(&self) -> Vec<String>;
    fn alarm(&self, property: usize) -> Alarm;
    fn reasons(&self) -> Vec<Reason>;
    fn offers(&self) -> Vec<Offer>;
    fn plots(&self) -> Vec<Plot>;
    fn lifelines(&self) -> Vec<String>;
    fn shade(&self, lifeline: usize) -> Option<(&'static str, Tone)>;
    fn events(&self) -> Vec<Event>;
    fn dormant(&self, fix: usize) -> Option<String>;
    /// A search that starts from this state. The page leaves it to the checker's build.
    #[cfg(any(not(target_arch = "wasm32"), feature = "checker"))]
    fn search(&self, goal: search::Goal) -> Box<dyn search::Search>;
}

impl dyn View {
    pub fn typed<P: Explain>(&self) -> &Moment<P> {
        (self as &dyn Any).downcast_ref().expect("a view is read by its own protocol")
    }

    /// The first violation; while there is none, what the last step did.
    pub fn verdict(&self) -> Verdict {
        match self.violations().iter().next().map(|property| self.alarm(property)) {
            Some(Alarm { headline, text }) => Verdict { mood: Mood::Broken, headline: Some(headline), text },
            None if self.skipped() => Verdict { mood: Mood::Skipped, headline: Some("Skipped"), text: self.told() },
            None => Verdict { mood: Mood::Calm, headline: None, text: self.told() },
        }
    }
}

impl<P: Explain> View for Moment<P> {
    fn spec(&self) -> &'static Spec {
        P::SPEC
    }

    fn position(&self) -> usize {
        self.position
    }

    fn facts(&self) -> String {
        serde_json::to_string(&self.rules.facts(&self.state)).expect("facts have only text keys")
    }

    fn violations(&self) -> Set {
        self.rules.violations(&self.state, P::SPEC.at_rest_properties())
    }

    fn failing(&self) -> Set {
        self.rules.failing(&self.state)
    }

    fn next_system_step(&self) -> Option<String> {
        self.rules.next_system_step(&self.state).map(|step| step.to_string())
    }

    fn enabled_steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        search::list_enabled(&*self.rules, &self.state, Set::EMPTY, &mut steps);
        steps.iter().map(ToString::to_string).collect()
    }

    fn refusal(&self, step: &str) -> Result<Option<String>, String> {
        let line = Line::parse(&*self.rules, step)?;
        let (None, &[Some(step)]) = (line.rounds, &line.body[..]) else { return Ok(None) };
        Ok(self.rules.check(&self.state, step).err().map(|refusal| self.rules.refuse(&self.state, step, &refusal)))
    }

    fn skipped(&self) -> bool {
        matches!(self.last, Last::Skipped(..))
    }

    fn told(&self) -> String {
        match &self.last {
            Last::Start => self.rules.introduce(),
            Last::Idle => "The system is at rest, so `settle` has nothing to do.".into(),
            Last::Took(step, outcome) => self.rules.tell(&self.state, *step, outcome),
            Last::Skipped(step, refusal) => self.rules.refuse(&self.state, *step, refusal),
        }
    }

    fn inner_steps(&self) -> Vec<String> {
        let Last::Took(_, outcome) = &self.last else { return Vec::new() };
        P::inner_steps(outcome).iter().map(ToString::to_string).collect()
    }

    fn alarm(&self, property: usize) -> Alarm {
        self.rules.alarm(&self.state, property)
    }

    fn reasons(&self) -> Vec<Reason> {
        P::reasons(self)
    }

    fn offers(&self) -> Vec<Offer> {
        self.rules.offers(&self.state)
    }

    fn plots(&self) -> Vec<Plot> {
        self.rules.plots(&self.state)
    }

    fn lifelines(&self) -> Vec<String> {
        self.rules.lifelines()
    }

    fn shade(&self, lifeline: usize) -> Option<(&'static str, Tone)> {
        self.rules.shade(&self.state, lifeline)
    }

    fn events(&self) -> Vec<Event> {
        let Last::Took(step, outcome) = &self.last else { return Vec::new() };
        self.rules.events(&self.state, *step, outcome)
    }

    fn dormant(&self, fix: usize) -> Option<String> {
        self.rules.dormant(&self.state, fix)
    }

    #[cfg(any(not(target_arch = "wasm32"), feature = "checker"))]
    fn search(&self, goal: search::Goal) -> Box<dyn search::Search> {
        Box::new(search::Bfs::new(self.rules.clone(), self.state.clone(), self.position, goal))
    }
}
