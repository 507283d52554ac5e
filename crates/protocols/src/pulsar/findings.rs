//! Recognises the findings of `findings.toml` in a run.

use std::collections::BTreeSet;

use faultscope_engine::{Last, Moment, PropertyId, Witness};
use serde::Deserialize;
use strum::VariantArray;

use super::model::op::{OpId, Phase};
use super::model::setup::{Fix, Property, Pulsar};
use super::model::state::State;
use super::model::step::Step;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    CancelLeavesQueued,
    ClaimLeavesQueued,
    StaleCheckQueues,
    CancelOvertakesCheck,
    LateWakeUp,
    StaleClaim,
    StalePosition,
    NoSecondLook,
}

/// One of the cursor's places in `waitingCursors`.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// The op that waits now needs it.
    Needed,
    LeftBy(Finding),
}

#[derive(Default)]
pub struct Watcher {
    places: Vec<Place>,
    /// The op that waited before the step, and that of the check whose turn it was.
    waiting: Option<OpId>,
    checking: Option<OpId>,
    /// The latest op that was cancelled while its check ran.
    overtaken: Option<OpId>,
}

impl Witness for Watcher {
    type Rules = Pulsar;
    type Finding = Finding;

    fn watch(&mut self, Moment { state, last, .. }: &Moment<Pulsar>) {
        let Last::Took(step, _) = last else { return };
        self.count_places(state);
        let waiting = state.op_in(Phase::Waiting).map(|op| op.id);
        if let Some(ended) = self.waiting.filter(|_| waiting.is_none()) {
            self.end_wait(ended, *step, state);
        }
        self.waiting = waiting;
        self.checking =
            state.running.map(|running| running.check).or(state.timers.front().copied()).map(|check| check.id);
    }

    fn testify(&self, Moment { rules, state, .. }: &Moment<Pulsar>, property: PropertyId) -> Vec<Finding> {
        match Property::VARIANTS[property.0] {
            Property::QueuedOnce => {
                let cause = |place: &Place| if let Place::LeftBy(cause) = place { Some(*cause) } else { None };
                self.places.iter().filter_map(cause).collect::<BTreeSet<_>>().into_iter().collect()
            }
            Property::NoStaleOp => vec![Finding::StaleClaim],
            Property::NoRepeat if state.stale_claims > 0 && rules.has(Fix::CopyPosition) => {
                vec![Finding::StaleClaim, Finding::StalePosition]
            }
            Property::NoLostWakeup if state.queued > 0 && rules.has(Fix::SkipRecheck) => vec![Finding::NoSecondLook],
            Property::NoRepeat | Property::NoLostWakeup => Vec::new(),
        }
    }
}

impl Watcher {
    /// A removal is taken to be of the newest place.
    fn count_places(&mut self, state: &State) {
        let place = match self.checking {
            id if id == self.waiting => Place::Needed,
            id if id == self.overtaken => Place::LeftBy(Finding::CancelOvertakesCheck),
            _ => Place::LeftBy(Finding::StaleCheckQueues),
        };
        self.places.resize(state.queued as usize, place);
    }

    fn end_wait(&mut self, id: OpId, step: Step, state: &State) {
        let cause = match step {
            Step::Notify => Finding::LateWakeUp,
            _ if state.op.is_some() => Finding::ClaimLeavesQueued,
            _ => Finding::CancelLeavesQueued,
        };
        // Checks run in order, so the place that this op needed is the newest.
        if let Some(place @ Place::Needed) = self.places.last_mut() {
            *place = Place::LeftBy(cause);
        }
        if state.op.is_none() && state.running.is_some_and(|running| running.check.id == id) {
            self.overtaken = Some(id);
        }
    }
}
