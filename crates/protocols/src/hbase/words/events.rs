//! The sequence diagram: `hbase:meta`, the servers and the peer.

use faultscope_engine::{Event, Status, Tone};

use crate::hbase::model::checker::Hold;
use crate::hbase::model::outcome::Outcome;
use crate::hbase::model::region::Phase;
use crate::hbase::model::rules::Hbase;
use crate::hbase::model::state::State;
use crate::hbase::model::step::{QueueId, ServerId, Step};
use crate::hbase::model::wal::{Entry, EntryKind};

const META: usize = 0;

fn lane(server: ServerId) -> usize {
    usize::from(server.0) + 1
}

pub fn lifelines(rules: &Hbase) -> Vec<String> {
    let servers = (0..rules.servers).map(|server| ServerId(server).to_string());
    ["meta".to_owned()].into_iter().chain(servers).chain(["peer".to_owned()]).collect()
}

pub fn shade(rules: &Hbase, state: &State, lifeline: usize) -> Option<Status> {
    let server = state.server_ids().find(|&server| lane(server) == lifeline)?;
    let any = |phase| state.regions.iter().any(|region| region.phase == phase);
    if any(Phase::Opening(server)) {
        Some(Status::new("opening", Tone::Warn))
    } else if awaited(rules, state, state.live_queue(server)).is_some() {
        Some(Status::new("reader waits", Tone::Bad))
    } else {
        any(Phase::Open(server)).then(|| Status::new("hosting", Tone::Accent))
    }
}

pub fn of_step(rules: &Hbase, state: &State, step: Step, outcome: &Outcome) -> Vec<Event> {
    // The queue whose head is asked about for the first time, or under a new barrier.
    let asked = match step {
        Step::Confirm(region) => Some(state[region].newest_entry()).filter(|&it| state.is_head(it)).map(|it| it.queue),
        _ => step.queue(),
    };
    [act(rules, state, step, outcome)].into_iter().chain(asked.and_then(|queue| wait(rules, state, queue))).collect()
}

fn act(rules: &Hbase, state: &State, step: Step, outcome: &Outcome) -> Event {
    let peer = usize::from(rules.servers) + 1;
    let note = |server, text, tone| Event::Note { on: lane(server), text, tone };
    match (step, outcome) {
        (Step::Put(id), _) => note(state.host(id), format!("put {id}/{}", state[id].seq), Tone::Hue(id.0)),
        (Step::PutFromPeer(id), _) => Event::Call {
            from: peer,
            to: lane(state.host(id)),
            text: format!("put {id}/{}", state[id].seq),
            tone: Tone::Plain,
        },
        (_, &Outcome::Filtered { entry, reader }) => note(reader, format!("filter {entry}"), Tone::Warn),
        (Step::Flush(id), _) => note(state.host(id), format!("flush {id}"), Tone::Plain),
        (Step::Move(id, to), &Outcome::Closed { from, .. }) => {
            Event::Call { from: lane(from), to: lane(to), text: format!("move {id}"), tone: Tone::Plain }
        }
        (Step::Restart(server), _) => note(server, "restart".into(), Tone::Plain),
        (Step::Crash(server), _) => note(server, "crash".into(), Tone::Warn),
        (Step::Open(id, server), _) => note(server, format!("open {id}/{}", state[id].seq), Tone::Plain),
        (Step::Confirm(id), _) => {
            let text = format!("barrier {id}/{}", state[id].newest_barrier());
            Event::Call { from: lane(state.host(id)), to: META, text, tone: Tone::Plain }
        }
        (Step::Claim(queue, server), _) => note(server, format!("claim {queue}"), Tone::Muted),
        (_, &Outcome::Shipped { entry, reader, .. }) if entry.kind == EntryKind::Put => {
            Event::Call { from: lane(reader), to: peer, text: format!("put {entry}"), tone: Tone::Good }
        }
        (Step::CheckFails(_), &Outcome::Shipped { entry, reader, .. }) => {
            note(reader, format!("{entry} unchecked"), Tone::Bad)
        }
        (_, &Outcome::Shipped { entry, reader, .. }) => note(reader, format!("pass {entry}"), Tone::Muted),
        _ => Event::Note { on: peer, text: "re-created".into(), tone: Tone::Bad },
    }
}

/// The head of a queue, and the id that it needs, if it waits for one.
fn awaited(rules: &Hbase, state: &State, queue: QueueId) -> Option<(Entry, u64)> {
    let (head, decision) = state[queue].has_head().then(|| rules.decide(state, queue))?;
    let Hold::PreviousRange { needs } = decision.hold? else { return None };
    Some((head, needs))
}

fn wait(rules: &Hbase, state: &State, queue: QueueId) -> Option<Event> {
    let (head, needs) = awaited(rules, state, queue)?;
    let can_end = state[head.region].entries(needs..head.id).iter().any(|&entry| state.counts(entry));
    let tone = if can_end { Tone::Warn } else { Tone::Bad };
    Some(Event::Note { on: lane(state[queue].owner?), text: format!("{head} waits for {needs}"), tone })
}
