//! The verdict line: what a step did, why it was skipped, and what is broken.

use crate::vshard::model::Status::Active;
use crate::vshard::model::{
    Fix, Ground, Outcome, Part, Receipt, Record, Refusal, Rejection, ReplicasetId, Ruling, State, Step,
};
use crate::vshard::model::{Property, Storage, Vshard};
use faultscope_engine::{Alarm, words};

impl State {
    pub fn names_where(&self, test: &dyn Fn(&Storage) -> bool) -> Vec<String> {
        self.ids().filter(|&rs| test(&self[rs])).map(|rs| rs.to_string()).collect()
    }

    /// `is sending`, or `has no record`.
    fn standing(&self, rs: ReplicasetId) -> String {
        self[rs].status().map_or_else(|| "has no record of the bucket".into(), |status| format!("is `{status}`"))
    }
}

impl Ruling {
    /// What the witness showed, as a clause.
    pub fn finding(&self) -> String {
        let Ruling { witness, record, .. } = self;
        let Record { status, generation, .. } = self.answer.unwrap_or(*record);
        match self.ground {
            Ground::Down => format!("{witness} is down"),
            Ground::Transferring => format!("{witness} is in the middle of a transfer"),
            Ground::NoRecord => format!("{witness} has no record"),
            Ground::Newer => format!("{witness} has {generation}, newer than its own {}", record.generation),
            Ground::Older => format!("{witness} has {generation}, older than its own {}", record.generation),
            Ground::OlderButActive => format!("{witness} is active with the older {generation}"),
            Ground::LetGo | Ground::Holds | Ground::Undecided => format!("{witness} is {status}"),
            Ground::Tie => format!("{witness} is receiving too"),
        }
    }

    /// What the asker does, as a clause.
    pub fn action(&self) -> &'static str {
        match self.verdict {
            None => "waits",
            Some(Active) if self.record.status == crate::vshard::model::Status::Sending => "takes the bucket back",
            Some(Active) => "activates its copy",
            Some(_) => "discards its copy",
        }
    }
}

impl Receipt {
    /// Why the message was refused, as a clause.
    pub fn objection(&self) -> Option<String> {
        let crate::vshard::model::Message { id, generation } = self.message;
        Some(match (self.rejection?, self.found) {
            (_, None) => "it has no record for `last` to finish".into(),
            (Rejection::NotReceiving, Some(found)) => format!("it is `{}`, not `receiving`", found.status),
            (Rejection::OtherGeneration, Some(found)) => {
                format!("it is receiving {}, not {generation}", found.generation)
            }
            (Rejection::DuplicateKey, _) => format!("it already has row {}", id.part()),
        })
    }
}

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
        (Step::Crash(rs), Outcome::Crashed { strayed, dropped, .. }) => {
            let mut text = format!("{rs} goes down, with its disk intact");
            if *dropped > 0 {
                let verb = words::agree((*dropped).into(), "is", "are");
                text += &format!("; {} to it {verb} lost", words::count((*dropped).into(), "message"));
            }
            text + &strayed.map_or_else(|| ".".into(), |id| format!("; `{id}` becomes a stray."))
        }
        (Step::Gc(rs), Outcome::Collected(rows)) => match state[rs].record {
            Some(record) => format!("GC on {rs} deletes {rows}, and keeps the record with its {}.", record.generation),
            None => format!("GC on {rs} deletes {rows}, and then the record: {rs} has forgotten the bucket."),
        },
        (Step::Expire(rs), _) => format!("The kept record on {rs} expires, and its version is forgotten."),
        _ => unreachable!("each of the other steps has an outcome of its own"),
    }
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
        Refusal::NotKept(rs) => needs(rs, "only a record that `keep-records` left behind can expire"),
    }
}

pub fn alarm(state: &State, property: Property) -> Alarm {
    let holdings = |test: &dyn Fn(&Storage) -> bool, describe: &dyn Fn(ReplicasetId) -> String| {
        words::listed(state.ids().filter(|&rs| test(&state[rs])).map(describe))
    };
    let unfinished = holdings(&Storage::is_mid_transfer, &|rs| format!("{rs} {}", state.standing(rs)));
    let (headline, text) = match property {
        Property::SingleOwner => {
            let owners = holdings(&|storage| storage.is(Active), &|rs| format!("{rs} ({})", state[rs].rows));
            let headline = ["Two owners", "Three owners", "Four owners", "Five owners"];
            let text = format!("The bucket is `active` on {owners}, so clients can reach different copies.");
            (headline[state.owners().len().saturating_sub(2)], text)
        }
        Property::DataIntact => {
            let damaged = |storage: &Storage| storage.is(Active) && storage.rows != state.expected;
            let served = holdings(&damaged, &|rs| format!("{rs} serves {}", state[rs].rows));
            let lacking = state.find(|storage| damaged(storage) && !state.expected.without(storage.rows).is_empty());
            let headline = if lacking.is_some() { "Rows are missing" } else { "Back from the dead" };
            (headline, format!("{served}, but clients expect {}.", state.expected))
        }
        Property::Owned if unfinished.is_empty() => ("No owner", "Every copy of the bucket has been discarded.".into()),
        Property::Owned => {
            ("No owner", format!("Nobody serves the bucket: {unfinished}, and recovery waits for ever."))
        }
        Property::TransfersEnd => ("Transfer stuck", format!("{unfinished} for ever, which blocks the rebalancer.")),
    };
    Alarm { headline: headline.into(), text }
}
