//! The sequence diagram: calls between the dispatcher, the cursor, the timer and the ledger.

use faultscope_engine::words::grouped;
use faultscope_engine::{Event, Status, Tone};
use strum::{Display, VariantArray};

use self::Lifeline::{Cursor, Dispatcher, Ledger, Timer};
use super::telling::entries;
use crate::pulsar::model::op::Phase;
use crate::pulsar::model::outcome::{CheckFate, ClaimResult, Outcome, Switch};
use crate::pulsar::model::setup::{Lock, Pulsar};
use crate::pulsar::model::state::State;
use crate::pulsar::model::step::{CheckLine, Step};

#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Lifeline {
    Dispatcher,
    Cursor,
    Timer,
    Ledger,
}

/// No two statuses share a colour. The first four hues are the consumers'.
pub fn shade(rules: &Pulsar, state: &State, lifeline: Lifeline) -> Option<Status> {
    match (lifeline, rules.lock(state)) {
        (Dispatcher, Some(Lock::Dispatcher)) | (Cursor, Some(Lock::Cursor)) => Some(Status::new("locked", Tone::Warn)),
        (Dispatcher, _) => state.active().map(|active| Status::new(active.name(), Tone::Hue(active.0))),
        (Cursor, _) => state.op.map(|op| match op.phase {
            Phase::Waiting => Status::new("waiting", Tone::Plain),
            Phase::Reading => Status::new("reading", Tone::Good),
        }),
        (Timer, _) if state.is_stale(state.running?.check) => Some(Status::new("stale check", Tone::Hue(5))),
        (Timer, _) => Some(Status::new("checking", Tone::Hue(4))),
        (Ledger, _) if state.queued > 1 => Some(Status::new("leaking", Tone::Bad)),
        (Ledger, _) => (state.queued == 1).then(|| Status::new("queued", Tone::Muted)),
    }
}

struct Diagram(Vec<Event>);

pub fn events(state: &State, step: Step, outcome: &Outcome) -> Vec<Event> {
    let mut diagram = Diagram(Vec::new());
    match (step, *outcome) {
        (Step::Check(line), Outcome::Ran(check)) => {
            let text = match line {
                CheckLine::Look => format!("check {}", check.id),
                CheckLine::Enqueue => format!("enqueue: {}", grouped(state.queued.into())),
                _ => line.verb().into(),
            };
            diagram.check_line(state, line, &text, if state.is_stale(check) { Tone::Warn } else { Tone::Plain });
        }
        (_, Outcome::Switched(switch)) => {
            diagram.note(Dispatcher, &step.to_string(), Tone::Accent);
            diagram.switch(state, switch);
        }
        (_, Outcome::Published { .. }) => diagram.note(Ledger, &format!("publish {}", state.entries - 1), Tone::Accent),
        (_, Outcome::Created { .. }) => {
            let op = state.op.expect("the read made an op");
            diagram.call(Dispatcher, Cursor, &format!("read {}", op.id), Tone::Plain);
            if op.phase == Phase::Waiting {
                diagram.call(Cursor, Timer, "schedule", Tone::Muted);
            }
        }
        (_, Outcome::Notified { woke }) => {
            diagram.call(Ledger, Cursor, "notify", if woke { Tone::Good } else { Tone::Muted })
        }
        (_, Outcome::Delivered(sent)) => {
            let tone = if sent.first < sent.fresh { Tone::Bad } else { Tone::Good };
            diagram.call(Cursor, Dispatcher, &entries(sent.first, sent.end), tone);
        }
        (_, Outcome::Discarded) => diagram.call(Cursor, Dispatcher, "discarded", Tone::Warn),
        (Step::Ack, _) => diagram.call(Dispatcher, Cursor, &format!("ack {}", state.mark_delete()), Tone::Accent),
        _ => diagram.note(Dispatcher, &step.to_string(), Tone::Muted),
    }
    diagram.0
}

impl Diagram {
    fn call(&mut self, from: Lifeline, to: Lifeline, text: &str, tone: Tone) {
        self.0.push(Event::Call { from: from as usize, to: to as usize, text: text.into(), tone });
    }

    fn note(&mut self, on: Lifeline, text: &str, tone: Tone) {
        self.0.push(Event::Note { on: on as usize, text: text.into(), tone });
    }

    fn check_line(&mut self, state: &State, line: CheckLine, text: &str, tone: Tone) {
        match (line, state.recent.claim.map(|claim| claim.result)) {
            (CheckLine::Enqueue, _) if state.recent.enqueue.is_some_and(|enqueue| !enqueue.added) => {
                self.note(Timer, "already queued", Tone::Good);
            }
            (CheckLine::Enqueue, _) => self.call(Timer, Ledger, text, if state.queued > 1 { Tone::Bad } else { tone }),
            (CheckLine::Claim, Some(ClaimResult::Won)) => {
                self.call(Timer, Cursor, "claim wins", Tone::Good);
                self.removal_on_claim(state);
            }
            (CheckLine::Claim, Some(ClaimResult::WonStale)) => {
                self.call(Timer, Cursor, "stale claim", Tone::Bad);
                self.removal_on_claim(state);
            }
            (CheckLine::Claim, _) => self.call(Timer, Cursor, "claim loses", Tone::Muted),
            _ => self.call(Timer, Cursor, text, tone),
        }
    }

    fn removal_on_claim(&mut self, state: &State) {
        if state.recent.claim.is_some_and(|claim| claim.removed) {
            self.call(Timer, Ledger, "remove", Tone::Good);
        }
    }

    fn switch(&mut self, state: &State, switch: Switch) {
        if !switch.waited_for.is_empty() {
            self.note(Dispatcher, "waits for lock", Tone::Warn);
        }
        for line in switch.waited_for.iter() {
            self.check_line(state, line, line.verb(), Tone::Plain);
        }
        if let Some(ending) = switch.cancelled {
            self.call(Dispatcher, Cursor, &format!("cancel {}", ending.id), Tone::Plain);
            if ending.removed {
                self.call(Cursor, Ledger, "remove", Tone::Good);
            }
            if ending.check == CheckFate::Dropped {
                self.call(Cursor, Timer, "drop check", Tone::Good);
            }
        }
        if switch.unqueued {
            self.call(Dispatcher, Ledger, "remove", Tone::Plain);
        }
        if switch.rewound {
            self.call(Dispatcher, Cursor, "rewind", Tone::Plain);
        }
    }
}
