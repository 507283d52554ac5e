//! What a step did, or why it cannot happen, in a sentence.

use faultscope_engine::words::{agree, bracketed, count, listed};

use crate::hbase::model::checker::Hold;
use crate::hbase::model::outcome::{Outcome, Refusal};
use crate::hbase::model::region::{Escape, Phase};
use crate::hbase::model::state::State;
use crate::hbase::model::step::Step;
use crate::hbase::model::wal::EntryKind;

pub fn tell(state: &State, step: Step, outcome: &Outcome) -> String {
    match (step, outcome) {
        (Step::Put(region), _) => {
            let wal = state.live_queue(state.host(region));
            format!("A client wrote a row. It is `{region}/{}` in the WAL {wal}.", state[region].seq)
        }
        (Step::Flush(region), _) => {
            let id = state[region].floor;
            format!(
                "Region {region} flushed, taking id {id}, which gets no entry; its markers are {} and {}.",
                id + 1,
                id + 2
            )
        }
        (Step::Move(region, to), Outcome::Closed { flushed, .. }) => {
            let first = if *flushed { "flushed its writes and " } else { "" };
            format!(
                "Region {region} {first}closed with the marker `{region}/{}`, to open again on {to}.",
                state[region].seq
            )
        }
        (Step::Crash(server) | Step::Restart(server), Outcome::Stopped { regions }) => {
            let how = if matches!(step, Step::Crash(_)) { "crashed" } else { "restarted gracefully" };
            let left = match regions.len() as u64 {
                0 => "it hosted no region".to_owned(),
                n => {
                    let names = listed(regions.iter());
                    format!("{} {names} must reopen", agree(n, "region", "regions"))
                }
            };
            format!("{server} {how} and has a new WAL, {}; {left}.", state.live_queue(server))
        }
        (Step::Open(region, server), Outcome::Opened { replayed }) => {
            let seq = state[region].seq;
            let replay =
                replayed.map_or("had no write to recover".into(), |put| format!("recovered its writes up to {put}"));
            format!(
                "Region {region} is opening on {server}. It {replay}, so it takes id {}, which gets no entry, \
                     and its marker is `{region}/{seq}`.",
                seq - 1
            )
        }
        (Step::Confirm(region), Outcome::Confirmed { new_barrier }) => {
            let (barrier, all) = (state[region].seq - 1, bracketed(&state[region].barriers, 5));
            let how = if *new_barrier { "is now" } else { "was already" };
            let won = *new_barrier && state[region].escape == Some(Escape::Race { marker: barrier });
            let race = if won { " The marker with that id has shipped already, and so won the race." } else { "" };
            format!("Region {region} is open. Barrier {barrier} {how} in `hbase:meta`: {all}.{race}")
        }
        (Step::Claim(queue, server), _) => {
            let left = count(state.unshipped(queue).len() as u64, "entry");
            format!("{server} claimed the queue {queue}, which has {left} left to ship.")
        }
        (Step::Ship(queue), Outcome::Shipped { entry, .. }) => {
            let what = match entry.kind {
                EntryKind::Put => format!("shipped the write `{entry}` to the peer"),
                marker => format!("passed the {marker} marker `{entry}`"),
            };
            let rest = if state.backlogged == 0 { " Every queue is drained." } else { "" };
            format!("The reader of {queue} {what}, and `pushed` is {}.{rest}", state[entry.region].pushed)
        }
        (Step::PutFromPeer(region), _) => {
            let (id, wal) = (state[region].seq, state.live_queue(state.host(region)));
            format!("The peer replicated a write of its own to this cluster. It is `{region}/{id}` in the WAL {wal}.")
        }
        (Step::Ship(queue), Outcome::Filtered { entry, .. }) => format!(
            "The reader of {queue} filtered out `{entry}`, which came from the peer, and left `pushed` at {}.",
            state[entry.region].pushed
        ),
        (Step::CheckFails(queue), Outcome::Shipped { entry, .. }) => format!(
            "The check for `{entry}` threw an error, and the reader of {queue} shipped it all the same: `pushed` is {}.",
            state[entry.region].pushed
        ),
        (_, Outcome::Recreated { lost }) => {
            let lost = count((*lost).into(), "write");
            format!("The peer was deleted and created again. That dropped the backlog, which held {lost}.")
        }
        _ => unreachable!("each step has its own outcome"),
    }
}

pub fn refuse(state: &State, step: Step, refusal: &Refusal) -> String {
    let subject = subject(step);
    match *refusal {
        Refusal::NotOpen(region) if matches!(step, Step::Claim(..)) => {
            format!(
                "Queues are claimed once every region is open, and {region} is {}.",
                whereabouts(state[region].phase)
            )
        }
        Refusal::NotOpen(region) => format!("Region {region} is {}.", whereabouts(state[region].phase)),
        Refusal::NothingToFlush => format!("Region {subject} has no put to flush."),
        Refusal::AlreadyThere => format!("Region {subject} is on that server already."),
        Refusal::StillOpening(region) if matches!(step, Step::Crash(_)) => {
            format!("Region {region} is opening on {subject}, and `crash_while_opening` is off.")
        }
        Refusal::StillOpening(region) => {
            format!("Region {region} is still opening on {subject}; confirm it first.")
        }
        Refusal::NotAtRest(next) => {
            format!("Here the peer is re-created only once nothing moves, and `{next}` can still run.")
        }
        Refusal::NoBacklog => "Every queue is drained, so there is no reason to re-create the peer.".into(),
        Refusal::HasServer => format!("Region {subject} has a server already."),
        Refusal::OtherTarget(target) => format!("Region {subject} is being moved to {target}."),
        Refusal::NotOpening => format!("Region {subject} is not opening."),
        Refusal::NoSuchQueue => format!("The queue {subject} does not exist yet."),
        Refusal::Drained => format!("The queue {subject} has nothing left to ship."),
        Refusal::Owned(owner) => format!("The queue {subject} is read by {owner} already."),
        Refusal::PassesAnyway => format!("The head of {subject} may ship, so an error in its check changes nothing."),
        Refusal::Unowned => format!("The queue {subject} has no reader until a server claims it."),
        Refusal::Held(head, Hold::PreviousRange { needs }) => format!(
            "The previous range for `{head}` has not been finished: it needs `pushed` ≥ {needs}, and `pushed` is {}.",
            state[head.region].pushed
        ),
        Refusal::Held(head, Hold::Opening) => {
            format!("`{head}` is in the last range of an opening region, so a new barrier may be on its way.")
        }
    }
}

/// The region, server or queue that a step acts on.
fn subject(step: Step) -> String {
    match step {
        Step::Crash(server) | Step::Restart(server) => server.to_string(),
        _ => step.region().map(|id| id.to_string()).or(step.queue().map(|id| id.to_string())).unwrap_or_default(),
    }
}

/// What follows "the region is".
pub fn whereabouts(phase: Phase) -> String {
    match phase {
        Phase::Open(server) => format!("open on {server}"),
        Phase::Opening(server) => format!("still opening on {server}"),
        Phase::Closed(Some(target)) => format!("on its way to {target}"),
        Phase::Closed(None) => "closed".to_owned(),
        Phase::AbnormallyClosed => "down since its server crashed".to_owned(),
    }
}
