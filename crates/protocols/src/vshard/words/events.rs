//! The sequence diagram: each message's way, and what befalls a replicaset.

use faultscope_engine::{Event, Flight, Tone};

use super::statuses;
use crate::vshard::model::ids::{MessageId, REPLICASETS, ReplicasetId};
use crate::vshard::model::outcome::Outcome;
use crate::vshard::model::setup::Vshard;
use crate::vshard::model::state::State;
use crate::vshard::model::step::{Step, Verb, parse_message};

pub fn of(rules: &Vshard, state: &State, step: Step, outcome: &Outcome) -> Vec<Event> {
    let note = |rs: ReplicasetId, text: &str, tone| Event::Note { on: rs.index(), text: text.into(), tone };
    let mut events = Vec::new();
    match (step, outcome) {
        (_, Outcome::Received(receipt)) => {
            let Arrow { id, from, to, text } = Arrow::of(receipt.message.id);
            let (text, tone) = match receipt.rejection {
                Some(_) => (text + " refused", Tone::Muted),
                None if receipt.stray => (text, Tone::Warn),
                None => (text, Tone::Accent),
            };
            events.push(Event::Receive { id, from, to, text, tone });
            events.extend(state[receipt.message.id.from()].awaited.filter(|_| !receipt.stray).map(sent));
        }
        (_, Outcome::Recovered(ruling)) => {
            let mut answers = |from: ReplicasetId, record| {
                let (from, to) = (from.index(), ruling.asker.index());
                events.push(Event::Call { from, to, text: rules.summary(record), tone: Tone::Muted });
            };
            answers(ruling.peer, ruling.peer_record);
            if ruling.witness != ruling.peer {
                answers(ruling.witness, ruling.answer);
            }
            events.extend(ruling.verdict.map(|status| note(ruling.asker, "recover", statuses::tone(status))));
        }
        (Step::Send(from, _), _) => events.extend(state[from].awaited.map(sent)),
        (Step::Timeout(id), _) => events.push(strayed(id)),
        (Step::Lose(id), _) => events.push(dropped(id)),
        (Step::Crash(rs) | Step::Restore(rs), Outcome::Disconnected(lost)) => {
            events.push(note(rs, Verb::from(step).into(), Tone::Warn));
            events.extend(lost.strayed.map(strayed));
            events.extend(lost.named.into_iter().flatten().map(dropped));
        }
        (Step::ForceActive(rs), _) => events.push(note(rs, "forced active", Tone::Warn)),
        (Step::Write(row, rs), _) => events.push(note(rs, &format!("write {row}"), Tone::Accent)),
        (Step::Delete(row, rs), _) => events.push(note(rs, &format!("delete {row}"), Tone::Accent)),
        (Step::Restart(rs), _) => events.push(note(rs, "restart", Tone::Accent)),
        (Step::Expire(rs), _) => events.push(note(rs, "expire", Tone::Warn)),
        (Step::Gc(rs), _) => events.push(note(rs, "GC", Tone::Muted)),
        _ => unreachable!("each of the other steps has an outcome of its own"),
    }
    events
}

pub fn flight(rules: &Vshard, state: &State, name: &str) -> Option<Flight> {
    let id = parse_message(name, &REPLICASETS[..rules.replicasets.into()], rules.row_names).ok()?;
    let stray = state.strays.get(id).is_some();
    let exists = stray || state[id.from()].awaited == Some(id);
    exists.then(|| Flight { id: name.into(), from: id.from().index(), to: id.to().index(), stray })
}

struct Arrow {
    id: String,
    from: usize,
    to: usize,
    text: String,
}

impl Arrow {
    fn of(id: MessageId) -> Arrow {
        Arrow { id: id.to_string(), from: id.from().index(), to: id.to().index(), text: id.part().to_string() }
    }
}

fn sent(message: MessageId) -> Event {
    let Arrow { id, from, to, text } = Arrow::of(message);
    Event::Send { id, from, to, text }
}

fn strayed(message: MessageId) -> Event {
    let Arrow { id, from, to, text } = Arrow::of(message);
    Event::Stray { id, from, to, text }
}

fn dropped(message: MessageId) -> Event {
    let Arrow { id, from, to, text } = Arrow::of(message);
    Event::Drop { id, from, to, text }
}
