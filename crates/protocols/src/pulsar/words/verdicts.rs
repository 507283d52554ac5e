//! What is broken, what a fix has cured, and why a run that looks like the bug is not.

use faultscope_engine::words::{agree, count, grouped};
use faultscope_engine::{Alarm, Moment, Protocol, View};

use super::telling::{consumer_name, entries};
use crate::pulsar::model::op::Phase;
use crate::pulsar::model::outcome::{ClaimResult, NearMiss};
use crate::pulsar::model::setup::{Fix, Property, Pulsar};
use crate::pulsar::model::state::State;

pub fn alarm(state: &State, property: Property) -> Alarm {
    let repeat = state.recent.repeat.map(|sent| (sent.to, entries(sent.first, sent.fresh)));
    let (headline, text) = match (property, repeat) {
        (Property::QueuedOnce, _) => {
            let times = grouped(state.queued.into());
            (
                "The queue leaks",
                format!("The same cursor is in `waitingCursors` {times} times, and one is all that it can need."),
            )
        }
        // The verdict names only the first violation, and a repeat always follows a stale claim.
        (Property::NoStaleOp, Some((to, again))) => {
            ("Stale check", format!("A stale check read from its copied position, so {to} received {again} twice."))
        }
        (Property::NoStaleOp, None) => {
            let (check, op) = state.recent.mix_up.expect("a stale claim is recorded");
            (
                "Stale check",
                format!("A check made for {check} took the recycled object for its own, and started read {op}."),
            )
        }
        (Property::NoRepeat, repeat) => {
            let (to, again) = repeat.expect("a repeat is recorded");
            ("Sent twice", format!("{to} received {again} a second time, with no rewind in between."))
        }
        (Property::NoLostWakeup, _) => {
            let (active, unread) = (consumer_name(state.active()), state.unread());
            let (amount, verb) = (count(unread, "entry"), agree(unread, "waits", "wait"));
            (
                "Lost wake-up",
                format!("{amount} {verb} for {active}, whose read sleeps until the next publish or switch."),
            )
        }
    };
    Alarm { headline: headline.into(), text }
}

/// `None` unless the state bears the property out.
pub fn relief(state: &State, property: Property) -> Option<String> {
    Some(match property {
        Property::QueuedOnce if state.queued <= 1 => {
            let parked = count(state.op_in(Phase::Waiting).is_some().into(), "parked read");
            format!("`waitingCursors` holds the cursor {}, for {parked}.", count(state.queued.into(), "time"))
        }
        Property::NoStaleOp if state.stale_claims == 0 => match state.recent.claim {
            Some(claim) if claim.result == ClaimResult::OtherId => {
                format!("The check for {} found {} parked, and left it alone.", claim.check.id, claim.found?.id)
            }
            Some(claim) if claim.result == ClaimResult::Won => {
                format!("The read with {} was started by the check that was made for it.", claim.check.id)
            }
            _ => "No check has started a read that was not its own.".into(),
        },
        Property::NoRepeat if state.repeats == 0 => {
            format!(
                "Consumers have received {}, and no read began at an old position.",
                count(state.received.iter().sum(), "entry")
            )
        }
        Property::NoLostWakeup if !state.has_more() => {
            format!("Nothing is unread: `readPosition` is {}, at the topic's end.", state.read_position)
        }
        _ => return None,
    })
}

pub fn remark(moment: &Moment<Pulsar>) -> Option<String> {
    let Moment { rules, state, .. } = moment;
    if let Some(sent) = state.recent.resent.filter(|_| state.repeats == 0) {
        let again = entries(sent.first, sent.fresh);
        return Some(format!(
            "{} was sent {again} again by design: a switch rewinds the cursor to just after the last `ack`.",
            sent.to
        ));
    }
    if !moment.violations().is_empty() {
        return None;
    }
    if state.left_behind() > 0 && rules.next_system_step(state).is_none() {
        let outlook =
            if rules.has(Fix::RegisterOnce) { "No second place can join it" } else { "The property allows one place" };
        let waiter = if state.active().is_none() { "no consumer connected" } else { "no read parked" };
        return Some(format!("The cursor is still in `waitingCursors`, with {waiter}. {outlook}."));
    }
    let remark = match state.recent.near_miss? {
        NearMiss::Standby => {
            "The last consumer to come or go was a standby, so there was no switch and nothing was cancelled."
        }
        NearMiss::NothingParked => {
            "The last switch found no parked read to cancel. The leak needs one, so `settle` between the switches."
        }
        NearMiss::LastToLeave => {
            "When the last consumer left, the subscription took the cursor out of the queue. The leak needs a switch to another consumer."
        }
        NearMiss::Drained => "A publish emptied `waitingCursors`, leak and all. Only a quiet topic lets it grow.",
    };
    Some(remark.into())
}
