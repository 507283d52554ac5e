//! What a step did, or why it was skipped.

use faultscope_engine::words;

use crate::vshard::model::decision::Receipt;
use crate::vshard::model::ids::{Part, ReplicasetId};
use crate::vshard::model::outcome::{Disconnection, Outcome, Refusal};
use crate::vshard::model::setup::{Fix, Vshard};
use crate::vshard::model::state::State;
use crate::vshard::model::step::Step;

pub fn tell(rules: &Vshard, state: &State, step: Step, outcome: &Outcome) -> String {
    match (step, outcome) {
        (_, Outcome::Received(receipt)) => tell_receipt(state, receipt),
        (_, Outcome::Recovered(ruling)) => {
            let scan = if ruling.scan.is_some() { "asks everyone, " } else { "" };
            let asker = ruling.asker;
            format!("Recovery on {asker} {scan}finds that {}, and {}.", ruling.finding(), ruling.action())
        }
        (Step::Send(from, to), _) => {
            let version =
                if rules.has(Fix::Versions) { format!(" as {}", state[from].generation()) } else { "".into() };
            format!("{from} starts sending the bucket to {to}{version}, and waits for the reply to its first message.")
        }
        (Step::Write(row, rs), _) => format!("A client writes row {row} on {rs}, and now expects {}.", state.expected),
        (Step::Delete(row, rs), _) => {
            format!("A client deletes row {row} on {rs}, and now expects {}.", state.expected)
        }
        (Step::Restart(rs), _) => format!("{rs} is up again, and {}.", state.standing(rs)),
        (Step::Timeout(id), _) => {
            format!("{} stops waiting for `{id}`, but the message is still out there.", id.from())
        }
        (Step::Lose(id), Outcome::Lost { awaited: true }) => format!("`{id}` is lost, and {} gives up.", id.from()),
        (Step::Lose(id), _) => format!("The stray `{id}` is lost for good."),
        (Step::Crash(rs), Outcome::Disconnected(lost)) => {
            format!("{rs} goes down, with its disk intact{}.", losses(lost))
        }
        (Step::Restore(rs), Outcome::Disconnected(lost)) => {
            format!("{rs} is restored from a backup taken at the start, and {}{}.", state.standing(rs), losses(lost))
        }
        (Step::ForceActive(rs), _) => {
            format!("An operator changes {rs}'s record from `sent` to `active`, with {}.", state[rs].rows)
        }
        (Step::Gc(rs), Outcome::Collected(rows)) => match state[rs].record {
            Some(record) => format!("GC on {rs} deletes {rows}, and keeps the record with its {}.", record.generation),
            None => format!("GC on {rs} deletes {rows}, and then the record: {rs} has forgotten the bucket."),
        },
        (Step::Expire(rs), _) => format!("The kept record on {rs} expires, and its version is forgotten."),
        _ => unreachable!("each of the other steps has an outcome of its own"),
    }
}

fn losses(disconnection: &Disconnection) -> String {
    let dropped = u64::from(disconnection.dropped);
    let lost = (dropped > 0)
        .then(|| format!("; {} to it {} lost", words::count(dropped, "message"), words::agree(dropped, "is", "are")));
    let strayed = disconnection.strayed.map(|id| format!("; `{id}` becomes a stray"));
    lost.into_iter().chain(strayed).collect()
}

fn tell_receipt(state: &State, receipt: &Receipt) -> String {
    let id = receipt.message.id;
    let (from, to) = (id.from(), id.to());
    let subject = if receipt.stray { format!("the stray `{id}`") } else { format!("`{id}`") };
    if let Some(objection) = receipt.objection() {
        let sender = if receipt.stray { String::new() } else { format!(", so {from} gives up") };
        return format!("{to} refuses {subject}: {objection}{sender}.");
    }
    let effect = match id.part() {
        Part::Last => "becomes `active` with",
        _ if receipt.opened => "becomes `receiving` with",
        _ => "now has",
    };
    let sender = match state[from].awaited {
        _ if receipt.stray => format!("{from} never hears the reply"),
        Some(next) if state[from].is_mid_transfer() => format!("{from} sends `{}` next", next.part()),
        Some(_) => format!("{from} becomes `sent`, and only then sends `last`"),
        None => format!("{from} is `sent`"),
    };
    format!("{to} accepts {subject} and {effect} {}; {sender}.", state[to].rows)
}

pub fn refuse(state: &State, refusal: Refusal) -> String {
    let needs = |rs: ReplicasetId, rule: &str| format!("{rs} {}, and {rule}.", state.standing(rs));
    match refusal {
        Refusal::Down(rs) => format!("{rs} is down until it is restarted."),
        Refusal::Up(rs) => format!("{rs} is already up."),
        Refusal::NotActive(rs) => needs(rs, "only an `active` bucket can be sent or changed"),
        Refusal::NotCalm(rs) if state[rs].down => format!("The rebalancer moves nothing while {rs} is down."),
        Refusal::NotCalm(rs) => needs(rs, "the rebalancer waits until no transfer is open"),
        Refusal::HasRow(rs, row) => format!("{rs} already has row {row}."),
        Refusal::LacksRow(rs, row) => format!("{rs} has no row {row}."),
        Refusal::NoMessage(id) => format!("No such message from {} to {} is in the network.", id.from(), id.to()),
        Refusal::Stray(id) => format!("`{id}` is a stray: it can only arrive or be lost."),
        Refusal::Awaited(id) => format!("{} still waits for `{id}`: deliver it, or time it out first.", id.from()),
        Refusal::Transferring(id) => format!("{} leaves its record alone while it waits for `{id}`.", id.from()),
        Refusal::NothingToRecover(rs) => needs(rs, "recovery looks only at `sending` and `receiving`"),
        Refusal::Waits(ruling) => format!("Recovery on {} waits, because {}.", ruling.asker, ruling.finding()),
        Refusal::NothingToCollect(rs) => needs(rs, "GC collects only `sent` and `garbage`"),
        Refusal::Kept(rs) => format!("{rs} has no rows left, and keeps its record to remember the version."),
        Refusal::NotKept(rs) => needs(rs, "only a record that GC has kept can expire"),
        Refusal::NotSent(rs) => needs(rs, "only a `sent` record can be forced `active`"),
    }
}
