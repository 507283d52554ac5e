//! The steps worth listing.

use faultscope_engine::Offer;

use crate::pulsar::model::setup::Pulsar;
use crate::pulsar::model::state::State;
use crate::pulsar::model::step::{CheckLine, ConsumerId, Step};

pub fn all(rules: &Pulsar, state: &State) -> Vec<Offer> {
    let toggles = rules.consumer_ids().map(|consumer| Offer::step(&toggle(state, consumer)));
    let line = Step::Check(state.next_check_line().unwrap_or(CheckLine::Look));
    let steps = [Step::Publish, Step::Ack, Step::Read, line, Step::Notify, Step::Complete];
    toggles.chain([rounds(rules, state)]).chain(steps.iter().map(|step| Offer::step(step))).collect()
}

/// Connects or disconnects a consumer, whichever can happen.
pub fn toggle(state: &State, consumer: ConsumerId) -> Step {
    if state.is_connected(consumer) { Step::Disconnect(consumer) } else { Step::Connect(consumer) }
}

/// A consumer that comes and goes a thousand times. A switch needs a standby, so c1 joins first if there is none.
pub fn rounds(rules: &Pulsar, state: &State) -> Offer {
    let flapping = ConsumerId(state.active().map_or(0, |active| active.0).max(1).min(rules.consumers - 1));
    let alone = flapping.0 > 0 && !(0..flapping.0).any(|lower| state.is_connected(ConsumerId(lower)));
    let standby = if alone { "connect c1, settle, " } else { "" };
    let steps = format!("{standby}repeat 1000: connect {flapping}; settle; disconnect {flapping}; settle");
    Offer::new("1,000 rounds", steps)
}
