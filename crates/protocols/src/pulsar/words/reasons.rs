//! The decisions behind a state: how the last wait ended, and what the last check made of it.

use faultscope_engine::words::{count, grouped, or_none};
use faultscope_engine::{FixId, Last, Moment, Protocol, Reason, Spec};

use super::telling::entries;
use crate::pulsar::model::op::Phase;
use crate::pulsar::model::outcome::{CheckFate, Claim, ClaimResult, EndedBy, Ending, Enqueue};
use crate::pulsar::model::setup::{Fix, Pulsar};
use crate::pulsar::model::state::State;
use crate::pulsar::model::step::{CheckLine, Step};

const MOST_REASONS: usize = 2;

pub fn of(moment: &Moment<Pulsar>) -> Vec<Reason> {
    let Moment { spec, rules, state, .. } = moment;
    let just_ran = |line| matches!(moment.last, Last::Took(step, _) if step == Step::Check(line));
    let mut reasons = Vec::new();
    if state.active().is_some() && state.has_more() && rules.next_system_step(state).is_none() {
        reasons.push(lost_wake_up(spec, state));
    }
    if let Some(claim) = state.recent.claim
        && (just_ran(CheckLine::Claim) || !matches!(claim.result, ClaimResult::Won | ClaimResult::NothingParked))
    {
        reasons.push(compare_and_set(spec, rules, claim));
    }
    if let Some(ending) = state.recent.ending {
        reasons.push(last_wait(spec, rules, ending));
    }
    match state.recent.enqueue {
        Some(enqueue) if state.queued > 0 => reasons.push(queueing(spec, state, enqueue)),
        _ => reasons.push(who_wakes(rules, state)),
    }
    reasons.truncate(MOST_REASONS);
    reasons
}

fn change(before: u32, after: u32) -> String {
    let before_text = grouped(before.into());
    if before == after {
        format!("stays at {before_text}")
    } else {
        format!("{before_text} → {}", grouped(after.into()))
    }
}

/// A fix by the label of its switch.
fn named(spec: &Spec, fix: Fix) -> String {
    format!("“{}”", spec[FixId::from(fix)].label)
}

fn last_wait(spec: &Spec, rules: &Pulsar, ending: Ending) -> Reason {
    let Ending { id, by, queued, removed, unqueued, check } = ending;
    let mut reason = Reason::new(format!("How the wait of {id} ended"));
    let (cause, remover) = match by {
        EndedBy::Cancel => ("a consumer switch", Some(Fix::RemoveOnCancel)),
        EndedBy::Claim => ("a check's claim", Some(Fix::RemoveOnClaim)),
        EndedBy::Notify => ("the ledger's wake-up", None),
    };
    reason.row("ended by", cause.into());
    reason.test("parked op", "cleared".into(), true);
    let left_behind = queued > 0 && !removed && !unqueued;
    let mut with_a_fix = Vec::new();
    if let Some(remover) = remover.map(|fix| named(spec, fix)) {
        let tolerated = rules.has(Fix::RegisterOnce);
        reason.test(
            "queue",
            change(queued, queued - u32::from(removed) - u32::from(unqueued)),
            !left_behind || tolerated,
        );
        if removed {
            reason.note(format!("{remover} took the cursor out of the queue along with the op."));
        } else if unqueued {
            reason.note("The subscription takes the cursor out of the queue when its last consumer leaves.");
        } else if left_behind && tolerated {
            reason.note(format!("{} lets that place stay, and adds no second one.", named(spec, Fix::RegisterOnce)));
        } else if left_behind {
            reason.note("The op was cleared, and nothing told the ledger.");
            with_a_fix.push(format!("With {remover}, the cursor would leave the queue too."));
        }
    } else {
        reason.test("queue", "emptied by the publish".into(), true);
    }
    let (fate, tidy) = match check {
        CheckFate::Finished => ("finished", true),
        CheckFate::Dropped => ("cancelled", true),
        CheckFate::Scheduled => ("left scheduled", false),
        CheckFate::Running => ("left running", false),
    };
    reason.test("its check", fate.into(), tidy);
    let (cancel_check, lock) = (named(spec, Fix::CancelCheck), named(spec, Fix::CursorOwnsWait));
    match (by, check) {
        (_, CheckFate::Dropped) => {
            reason.note(format!("{cancel_check} dropped the timer, so it cannot meet a reused object."))
        }
        (EndedBy::Cancel, CheckFate::Scheduled) => {
            with_a_fix.push(format!("With {cancel_check}, the timer would be dropped."))
        }
        (EndedBy::Cancel, CheckFate::Running) => {
            with_a_fix.push(format!("With {lock}, the cancel would wait for the check."))
        }
        _ => {}
    }
    reason.with_a_fix = (!with_a_fix.is_empty()).then(|| with_a_fix.join(" "));
    reason
}

fn queueing(spec: &Spec, state: &State, enqueue: Enqueue) -> Reason {
    let Enqueue { id, stale, queued, added } = enqueue;
    let mut reason = Reason::new("The last time a check queued");
    reason.test("check for", format!("{id}{}", if stale { ", stale" } else { "" }), !stale);
    reason.row("first look", "nothing to read".into());
    reason.test("queue", change(queued, queued + u32::from(added)), queued == 0 || !added);
    reason.row("left behind now", grouped(state.left_behind().into()));
    let register_once = named(spec, Fix::RegisterOnce);
    match (added, queued) {
        (false, _) => reason.note(format!("{register_once} saw that the cursor was queued, and added nothing.")),
        (true, 0) => reason.note("The next publish empties the queue and wakes the cursor."),
        (true, _) => {
            reason.note("The check never asks whether the cursor is queued already.");
            reason.with_a_fix = Some(format!("With {register_once}, the check would add nothing."));
        }
    }
    reason
}

fn compare_and_set(spec: &Spec, rules: &Pulsar, claim: Claim) -> Reason {
    let Claim { check, found, result, .. } = claim;
    let mut reason = Reason::new("The last compare-and-set");
    reason.row("expects", check.to_string());
    reason.row("finds", or_none(found));
    if let Some(op) = found {
        let same = |same: bool| if same { "same" } else { "differs" };
        reason.row("object", same(op.object == check.object).into());
        reason.row(
            "id",
            format!("{}{}", same(op.id == check.id), if rules.has(Fix::OpId) { "" } else { ", not compared" }),
        );
        if result.won() && rules.has(Fix::CopyPosition) {
            reason.test(
                "reads from",
                format!("its copy, {}; the op has {}", check.position, op.position),
                check.position == op.position,
            );
        }
    }
    reason.test(
        "result",
        if result.won() { "starts the read" } else { "does nothing" }.into(),
        result != ClaimResult::WonStale,
    );
    reason.note(match result {
        ClaimResult::Won => "The op is the one that this check was made for.",
        ClaimResult::WonStale => "The object was recycled in between.",
        ClaimResult::NothingParked => "A wake-up or a cancel took the op first, and only one party can.",
        ClaimResult::OtherObject => "With no recycler, each read has an object of its own.",
        ClaimResult::OtherId => "The id tells this use of the object from the earlier one.",
    });
    if result == ClaimResult::WonStale {
        reason.note(if rules.has(Fix::CopyPosition) {
            "Only the copied position can repeat an entry. The real check keeps no such copy."
        } else {
            "The report blames this for repeated delivery. Here it repeats nothing, as the op carries its own position."
        });
        reason.with_a_fix = Some(format!("With {}, the check would leave the op alone.", named(spec, Fix::OpId)));
    }
    reason
}

fn who_wakes(rules: &Pulsar, state: &State) -> Reason {
    let mut reason = Reason::new("What the cursor waits for");
    reason.row("unread", entries(state.read_position, state.entries));
    reason.row("parked op", or_none(state.op_in(Phase::Waiting)));
    reason.row("checks", count(state.timers.len() as u64 + u64::from(state.running.is_some()), "check"));
    reason.row("wake-ups", count(state.notifications.into(), "task"));
    reason.note(match state.op.map(|op| op.phase) {
        None if state.active().is_none() => "Nothing is read until a consumer connects.",
        None => "The dispatcher will `read` next. With nothing unread, the op parks.",
        Some(Phase::Reading) => "The read is under way, and a switch can no longer cancel it.",
        Some(Phase::Waiting) if state.notifications > 0 => "A wake-up task will start the read.",
        Some(Phase::Waiting) if rules.has(Fix::SkipRecheck) => "The check looks once, and then queues the cursor.",
        Some(Phase::Waiting) => "The check looks, queues the cursor, and looks again so that no entry slips between.",
    });
    reason
}

fn lost_wake_up(spec: &Spec, state: &State) -> Reason {
    let mut reason = Reason::new("Why nobody wakes the read");
    reason.row("unread", entries(state.read_position, state.entries));
    reason.row("first look", "before the publish".into());
    reason.test("queued", "after the publish".into(), false);
    reason.test("second look", "skipped".into(), false);
    let skip = named(spec, Fix::SkipRecheck);
    reason.with_a_fix = Some(format!("Without {skip}, the second look would see the entry and start the read."));
    reason
}
