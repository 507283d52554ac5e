//! What a step did, or why it was skipped.

use faultscope_engine::words::{count, grouped};

use crate::pulsar::model::op::{Check, Phase};
use crate::pulsar::model::outcome::{CheckFate, Claim, ClaimResult, Outcome, Refusal, Switch};
use crate::pulsar::model::setup::Pulsar;
use crate::pulsar::model::state::State;
use crate::pulsar::model::step::{CheckLine, ConsumerId, Step};

/// `entry 3`, or `entries 3 to 5`, for `first..end`.
pub fn entries(first: u32, end: u32) -> String {
    match end - first {
        0 => "no entry".into(),
        1 => format!("entry {first}"),
        _ => format!("entries {first} to {}", end - 1),
    }
}

pub fn consumer_name(consumer: Option<ConsumerId>) -> &'static str {
    consumer.map_or("nobody", ConsumerId::name)
}

pub fn tell(rules: &Pulsar, state: &State, step: Step, outcome: &Outcome) -> String {
    let active = consumer_name(state.active());
    match (step, *outcome) {
        (Step::Connect(consumer), Outcome::Switched(switch)) => {
            format!("{consumer} connected and is now the active consumer{}.", aftermath(state, switch))
        }
        (Step::Disconnect(consumer), Outcome::Switched(switch)) => {
            format!("{consumer} left and {active} is now active{}.", aftermath(state, switch))
        }
        (Step::Connect(consumer), _) => format!("{consumer} connected as a standby, and {active} stays active."),
        (Step::Disconnect(consumer), _) => format!("The standby {consumer} left, and {active} stays active."),
        (_, Outcome::Published { woken: 0 }) => {
            format!("Entry {} was published while `waitingCursors` was empty, so nobody is woken.", state.entries - 1)
        }
        (_, Outcome::Published { woken }) => {
            let tasks = count(woken.into(), "wake-up task");
            format!("Entry {} was published, and the ledger emptied `waitingCursors` into {tasks}.", state.entries - 1)
        }
        (_, Outcome::Created { reused }) => {
            let op = state.op.expect("the read made an op");
            let origin = if reused { "reused" } else { "new" };
            let action = match op.phase {
                Phase::Reading => format!("reads {} at once", entries(op.position, state.entries)),
                Phase::Waiting if rules.delay_ms == 0 => "parks in `waitingReadOp`, to be checked at once".into(),
                Phase::Waiting => format!("parks in `waitingReadOp`, with a check due in {} ms", rules.delay_ms),
            };
            format!("The {origin} object {op} {action}.")
        }
        (Step::Check(line), Outcome::Ran(check)) => check_line(state, line, check),
        (_, Outcome::Notified { woke }) => match state.op {
            Some(op) if woke => format!("The ledger woke the cursor, and {op} now reads from entry {}.", op.position),
            _ => "The ledger woke the cursor, but no read was parked in `waitingReadOp`.".into(),
        },
        (_, Outcome::Delivered(sent)) => {
            format!("The read finished, and {} received {}.", sent.to, entries(sent.first, sent.end))
        }
        (_, Outcome::Discarded) => format!(
            "The read's consumer is no longer active, so its entries were dropped and `readPosition` is {}.",
            state.read_position
        ),
        _ => format!("{active} acknowledged everything up to entry {}.", state.mark_delete()),
    }
}

/// The rest of the sentence about a switch.
fn aftermath(state: &State, switch: Switch) -> String {
    let waited = if switch.waited_for.is_empty() { "" } else { "once the check had let go of the lock, " };
    let read = match (switch.cancelled, state.op) {
        (Some(ending), _) => {
            let queue = match ending.queued {
                0 => "",
                _ if state.queued == 0 => " and the cursor taken out of `waitingCursors`",
                _ if ending.removed || switch.unqueued => {
                    " and `waitingCursors` shortened, but the cursor is still in it"
                }
                _ => ", but the cursor stays in `waitingCursors`",
            };
            let check = match ending.check {
                CheckFate::Finished => "",
                CheckFate::Dropped => ", and its check was cancelled too",
                CheckFate::Scheduled => ", while its check is still scheduled",
                CheckFate::Running => ", while its check is still running",
            };
            format!("; {waited}the parked read was cancelled{queue}{check}")
        }
        (None, Some(op)) => format!("; {waited}{op} was already reading and could not be cancelled"),
        (None, None) => String::new(),
    };
    if switch.rewound { format!("{read}; the cursor went back to entry {}", state.read_position) } else { read }
}

fn check_line(state: &State, line: CheckLine, check: Check) -> String {
    let did = match (line, state.recent.claim) {
        (CheckLine::Look, _) if state.has_more() => "fired and saw an unread entry, so it skips the queue".into(),
        (CheckLine::Look, _) => "fired and saw nothing to read, so it will queue the cursor".into(),
        (CheckLine::Enqueue, _) if state.recent.enqueue.is_some_and(|enqueue| enqueue.added) => {
            format!("added the cursor to `waitingCursors`, whose length is now {}", grouped(state.queued.into()))
        }
        (CheckLine::Enqueue, _) => "found the cursor queued already, and did not add it again".into(),
        (CheckLine::Recheck, _) if state.has_more() => "looked again and saw an unread entry".into(),
        (CheckLine::Claim, Some(Claim { found: Some(op), result, .. })) if result.won() => {
            let queue = if state.queued > 0 { ", but the cursor is still in `waitingCursors`" } else { "" };
            format!("took {op} out of `waitingReadOp` and started the read{queue}")
        }
        (CheckLine::Claim, Some(Claim { found: Some(op), result, .. })) => {
            let other = if result == ClaimResult::OtherId { "id" } else { "object" };
            format!("found {op} parked, which is another {other}, and left it alone")
        }
        (CheckLine::Claim, _) => "found `waitingReadOp` empty, and ended".into(),
        (CheckLine::Recheck, _) => "looked again, saw nothing to read, and ended".into(),
    };
    format!("The {}check for {} {did}.", if state.is_stale(check) { "stale " } else { "" }, check.id)
}

pub fn refuse(state: &State, refusal: Refusal) -> String {
    match refusal {
        Refusal::AlreadyConnected(consumer) => format!("{consumer} is already connected."),
        Refusal::NotConnected(consumer) => format!("{consumer} is not connected."),
        Refusal::NobodyActive => "No consumer is connected.".into(),
        Refusal::NothingToAck => "No delivered entry is waiting to be acknowledged.".into(),
        Refusal::OthersRead => "A read for the previous consumer has to `complete` first.".into(),
        Refusal::ReadPending => "The cursor has one read at a time, and one is already pending.".into(),
        Refusal::Locked(lock) => format!("A check holds the {lock}, and has to finish first."),
        Refusal::NoCheck => "No check is scheduled or running; parking a read schedules one.".into(),
        Refusal::OtherLineFirst(CheckLine::Look) => "No check is running; `check` fires the oldest timer.".into(),
        Refusal::OtherLineFirst(line) => format!("A check is running, and its next step is `{}`.", line.verb()),
        Refusal::NoNotification => "There is no wake-up task; a publish makes one for each queued cursor.".into(),
        Refusal::NotReading if state.op.is_some() => "The read is still parked in `waitingReadOp`.".into(),
        Refusal::NotReading => "No read is under way.".into(),
        Refusal::NotifyFirst => "A wake-up task is ahead on the same thread, so `notify` goes first.".into(),
    }
}
