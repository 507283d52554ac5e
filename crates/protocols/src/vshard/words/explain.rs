use faultscope_engine::PropertyId;
use serde::Serialize;

use super::facts::Facts;
use super::sentences;
use crate::vshard::model::state::STATUSES;
use crate::vshard::model::{Fix, MessageId, Outcome, Refusal, ReplicasetId, RowId, Rows, State, Status, Step, Vshard};
use faultscope_engine::{Alarm, Event, Explain, Flight, Moment, Offer, Reason, Stroke, Tone, Track, words};

const OFFERED_STRAYS: usize = 4;
const CHART: &str = "Bucket status and owners";

impl Explain for Vshard {
    fn facts(&self, state: &State) -> impl Serialize {
        Facts::of(state)
    }

    fn fields(&self, state: &State, step: Option<Step>) -> Vec<(String, String)> {
        let rows = |rows: Rows| words::bracketed(&rows.iter().collect::<Vec<_>>(), usize::MAX);
        let mut fields = Vec::new();
        for rs in state.ids() {
            let storage = &state[rs];
            let mut field = |name: &str, value: String| fields.push((format!("{rs}.{name}"), value));
            field("up", (!storage.down).to_string());
            field("status", words::or_none(storage.status()));
            field("destination", words::or_none(storage.record.and_then(|record| record.destination)));
            if self.has(Fix::Versions) {
                field("version", words::or_none(storage.record.map(|record| record.generation)));
            }
            field("rows", rows(storage.rows));
            field("awaits", words::or_none(storage.awaited.map(MessageId::part)));
        }
        if matches!(step, None | Some(Step::Write(..) | Step::Delete(..))) {
            fields.push(("expected".into(), rows(state.expected)));
        }
        fields.push(("strays".into(), state.strays.count().to_string()));
        fields
    }

    fn introduce(&self) -> String {
        format!(
            "rs1 owns the bucket, which has {}; no other replicaset has a record of it.",
            Rows::first(self.row_names - 1)
        )
    }

    fn tell(&self, state: &State, step: Step, outcome: &Outcome) -> String {
        sentences::tell(self, state, step, outcome)
    }

    fn refuse(&self, state: &State, _step: Step, refusal: &Refusal) -> String {
        sentences::refuse(state, *refusal)
    }

    fn alarm(&self, state: &State, property: PropertyId) -> Alarm {
        sentences::alarm(state, crate::vshard::model::Property::ALL[property.0])
    }

    fn reasons(moment: &Moment<Vshard>) -> Vec<Reason> {
        super::reasons::reasons(moment)
    }

    fn offers(&self, state: &State) -> Vec<Offer> {
        let mut steps = Vec::new();
        for rs in state.ids().filter(|&rs| state[rs].is(Status::Active)) {
            steps.extend(state.ids().filter(|&to| to != rs).map(|to| Step::Send(rs, to)));
            steps.extend((0..self.row_names).map(|row| state.edit(RowId(row), rs)));
        }
        for id in state.ids().filter_map(|rs| state[rs].awaited) {
            steps.extend([Step::Deliver(id), Step::Timeout(id), Step::Lose(id)]);
        }
        for stray in state.strays.iter().take(OFFERED_STRAYS) {
            steps.extend([Step::Arrive(stray.id), Step::Lose(stray.id)]);
        }
        steps.extend(state.ids().filter_map(|rs| self.chore(state, rs)));
        steps.extend(state.ids().map(|rs| if state[rs].down { Step::Restart(rs) } else { Step::Crash(rs) }));
        steps.iter().map(|&step| Offer::new(step.label(), step.to_string())).collect()
    }

    fn tracks(&self) -> Vec<Track> {
        let track = |label, tone, stroke| Track { chart: CHART.into(), label, tone, stroke };
        let bands = self.lifelines().into_iter().map(|name| {
            track(
                name,
                Tone::Plain,
                Stroke::Band(STATUSES.map(|(name, tone)| faultscope_engine::Status::new(name, tone)).into()),
            )
        });
        bands.chain([track("owners".into(), Tone::Accent, Stroke::Solid)]).collect()
    }

    fn sample(&self, state: &State, values: &mut Vec<u64>) {
        values.extend(state.ids().map(|rs| band(state, rs) as u64));
        values.push(state.owners().len() as u64);
    }

    fn lifelines(&self) -> Vec<String> {
        (0..self.replicasets).map(|rs| ReplicasetId(rs).to_string()).collect()
    }

    fn shade(&self, state: &State, lifeline: usize) -> Option<faultscope_engine::Status> {
        let band = band(state, ReplicasetId(lifeline as u8));
        (band > 0).then(|| faultscope_engine::Status::new(STATUSES[band].0, STATUSES[band].1))
    }

    fn flight(&self, state: &State, id: &str) -> Option<Flight> {
        let message = MessageId::displayed_as(id)?;
        let stray = state.strays.get(message).is_some();
        let (id, from, to, _) = arrow(message);
        (stray || state[message.from()].awaited == Some(message)).then_some(Flight { id, from, to, stray })
    }

    fn events(&self, state: &State, step: Step, outcome: &Outcome) -> Vec<Event> {
        let note = |rs: ReplicasetId, text: &str, tone| Event::Note { on: rs.0.into(), text: text.into(), tone };
        let mut events = Vec::new();
        match (step, outcome) {
            (_, Outcome::Received(receipt)) => {
                let (id, from, to, text) = arrow(receipt.message.id);
                events.push(match receipt.rejection {
                    Some(_) => Event::Receive { id, from, to, text: text + " refused", tone: Tone::Muted },
                    None => Event::Receive {
                        id,
                        from,
                        to,
                        text,
                        tone: if receipt.stray { Tone::Warn } else { Tone::Accent },
                    },
                });
                events.extend(state[receipt.message.id.from()].awaited.filter(|_| !receipt.stray).map(sent));
            }
            (_, Outcome::Recovered(ruling)) => {
                let mut answers = |from: ReplicasetId, record| {
                    let (from, to) = (from.0.into(), ruling.asker.0.into());
                    events.push(Event::Call { from, to, text: self.summary(record), tone: Tone::Muted });
                };
                answers(ruling.peer, ruling.peer_record);
                if ruling.witness != ruling.peer {
                    answers(ruling.witness, ruling.answer);
                }
                events.extend(ruling.verdict.map(|status| note(ruling.asker, "recover", status.tone())));
            }
            (Step::Send(from, _), _) => events.extend(state[from].awaited.map(sent)),
            (Step::Timeout(id), _) => events.push(strayed(id)),
            (Step::Lose(id), _) => events.push(dropped(id)),
            (Step::Crash(rs), Outcome::Crashed { strayed: stray, named, .. }) => {
                events.push(note(rs, "crash", Tone::Warn));
                events.extend(stray.map(strayed));
                events.extend(named.iter().filter_map(|id| id.map(dropped)));
            }
            (Step::Write(row, rs), _) => events.push(note(rs, &format!("write {row}"), Tone::Accent)),
            (Step::Delete(row, rs), _) => events.push(note(rs, &format!("delete {row}"), Tone::Accent)),
            (Step::Restart(rs), _) => events.push(note(rs, "restart", Tone::Accent)),
            (Step::Expire(rs), _) => events.push(note(rs, "expire", Tone::Warn)),
            (Step::Gc(rs), _) => events.push(note(rs, "GC", Tone::Muted)),
            _ => unreachable!("each of the other steps has an outcome of its own"),
        }
        events
    }
}

/// An index into [`STATUSES`].
fn band(state: &State, rs: ReplicasetId) -> usize {
    if state[rs].down { STATUSES.len() - 1 } else { state[rs].status().map_or(0, |status| status as usize) }
}

fn arrow(id: MessageId) -> (String, usize, usize, String) {
    (id.to_string(), id.from().0.into(), id.to().0.into(), id.part().to_string())
}

fn sent(message: MessageId) -> Event {
    let (id, from, to, text) = arrow(message);
    Event::Send { id, from, to, text }
}

fn strayed(message: MessageId) -> Event {
    let (id, from, to, text) = arrow(message);
    Event::Stray { id, from, to, text }
}

fn dropped(message: MessageId) -> Event {
    let (id, from, to, text) = arrow(message);
    Event::Drop { id, from, to, text }
}

impl Vshard {
    /// The one step that the record of `rs` is waiting for, whether or not it can happen now.
    pub fn chore(&self, state: &State, rs: ReplicasetId) -> Option<Step> {
        match state[rs].status()? {
            Status::Active => None,
            Status::Sending | Status::Receiving => Some(Step::Recover(rs)),
            _ if self.is_kept(&state[rs]) => Some(Step::Expire(rs)),
            Status::Sent | Status::Garbage => Some(Step::Gc(rs)),
        }
    }
}

impl State {
    /// Deletes the row if `rs` has it, and otherwise writes it.
    pub fn edit(&self, row: RowId, rs: ReplicasetId) -> Step {
        if self[rs].rows.has(row) { Step::Delete(row, rs) } else { Step::Write(row, rs) }
    }
}

impl Step {
    fn label(self) -> String {
        match self {
            Step::Send(from, to) => format!("Send {from} → {to}"),
            Step::Write(row, rs) => format!("Write {row} on {rs}"),
            Step::Delete(row, rs) => format!("Delete {row} on {rs}"),
            Step::Timeout(id) => format!("Time out {id}"),
            Step::Gc(rs) => format!("GC {rs}"),
            _ => words::capitalised(&self.to_string()),
        }
    }
}
