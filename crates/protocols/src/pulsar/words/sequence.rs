//! The sequence diagram: calls between the dispatcher, the cursor, the timer and the ledger.

use super::telling::entries;
use crate::pulsar::model::outcome::{CheckFate, ClaimResult, Switch};
use crate::pulsar::model::{CheckLine, Lock, Outcome, Phase, Pulsar, State, Step};
use faultscope_engine::Status;
use faultscope_engine::words::grouped;
use faultscope_engine::{Event, Tone};

pub const LIFELINES: [&str; 4] = ["dispatcher", "cursor", "timer", "ledger"];
const DISPATCHER: usize = 0;
const CURSOR: usize = 1;
const TIMER: usize = 2;
const LEDGER: usize = 3;

pub fn shade(rules: &Pulsar, state: &State, lifeline: usize) -> Option<Status> {
    match (lifeline, rules.lock(state)) {
        (DISPATCHER, Some(Lock::Dispatcher)) | (CURSOR, Some(Lock::Cursor)) => Some(Status::new("locked", Tone::Warn)),
        (DISPATCHER, _) => state.active().map(|active| Status::new(active.name(), Tone::Hue(active.0))),
        (CURSOR, _) => state.op.map(|op| match op.phase {
            Phase::Waiting => Status::new("waiting", Tone::Accent),
            Phase::Reading => Status::new("reading", Tone::Good),
        }),
        (TIMER, _) => state.running.map(|running| match state.is_stale(running.check) {
            true => Status::new("stale check", Tone::Warn),
            false => Status::new("checking", Tone::Accent),
        }),
        _ if state.queued > 1 => Some(Status::new("leaking", Tone::Bad)),
        _ => (state.queued == 1).then_some(Status::new("queued", Tone::Accent)),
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
            diagram.note(DISPATCHER, &step.to_string(), Tone::Accent);
            diagram.switch(state, switch);
        }
        (_, Outcome::Published { .. }) => diagram.note(LEDGER, &format!("publish {}", state.entries - 1), Tone::Accent),
        (_, Outcome::Created { .. }) => {
            let op = state.op.expect("the read made an op");
            diagram.call(DISPATCHER, CURSOR, &format!("read {}", op.id), Tone::Plain);
            if op.phase == Phase::Waiting {
                diagram.call(CURSOR, TIMER, "schedule", Tone::Muted);
            }
        }
        (_, Outcome::Notified { woke }) => {
            diagram.call(LEDGER, CURSOR, "notify", if woke { Tone::Good } else { Tone::Muted })
        }
        (_, Outcome::Delivered(sent)) => {
            let tone = if sent.first < sent.fresh { Tone::Bad } else { Tone::Good };
            diagram.call(CURSOR, DISPATCHER, &entries(sent.first, sent.end), tone);
        }
        (_, Outcome::Discarded) => diagram.call(CURSOR, DISPATCHER, "discarded", Tone::Warn),
        (Step::Ack, _) => diagram.call(DISPATCHER, CURSOR, &format!("ack {}", state.mark_delete()), Tone::Accent),
        _ => diagram.note(DISPATCHER, &step.to_string(), Tone::Muted),
    }
    diagram.0
}

impl Diagram {
    fn call(&mut self, from: usize, to: usize, text: &str, tone: Tone) {
        self.0.push(Event::Call { from, to, text: text.into(), tone });
    }

    fn note(&mut self, on: usize, text: &str, tone: Tone) {
        self.0.push(Event::Note { on, text: text.into(), tone });
    }

    fn check_line(&mut self, state: &State, line: CheckLine, text: &str, tone: Tone) {
        match (line, state.recent.claim.map(|claim| claim.result)) {
            (CheckLine::Enqueue, _) if state.recent.enqueue.is_some_and(|enqueue| !enqueue.added) => {
                self.note(TIMER, "already queued", Tone::Good);
            }
            (CheckLine::Enqueue, _) => self.call(TIMER, LEDGER, text, if state.queued > 1 { Tone::Bad } else { tone }),
            (CheckLine::Claim, Some(ClaimResult::Won)) => {
                self.call(TIMER, CURSOR, "claim wins", Tone::Good);
                self.removal_on_claim(state);
            }
            (CheckLine::Claim, Some(ClaimResult::WonStale)) => {
                self.call(TIMER, CURSOR, "stale claim", Tone::Bad);
                self.removal_on_claim(state);
            }
            (CheckLine::Claim, _) => self.call(TIMER, CURSOR, "claim loses", Tone::Muted),
            _ => self.call(TIMER, CURSOR, text, tone),
        }
    }

    fn removal_on_claim(&mut self, state: &State) {
        if state.recent.claim.is_some_and(|claim| claim.removed) {
            self.call(TIMER, LEDGER, "remove", Tone::Good);
        }
    }

    fn switch(&mut self, state: &State, switch: Switch) {
        if !switch.waited_for.is_empty() {
            self.note(DISPATCHER, "waits for lock", Tone::Warn);
        }
        for line in switch.waited_for.iter().map(|line| CheckLine::ALL[line]) {
            self.check_line(state, line, line.verb(), Tone::Plain);
        }
        if let Some(ending) = switch.cancelled {
            self.call(DISPATCHER, CURSOR, &format!("cancel {}", ending.id), Tone::Plain);
            if ending.removed {
                self.call(CURSOR, LEDGER, "remove", Tone::Good);
            }
            if ending.check == CheckFate::Dropped {
                self.call(CURSOR, TIMER, "drop check", Tone::Good);
            }
        }
        if switch.unqueued {
            self.call(DISPATCHER, LEDGER, "remove", Tone::Plain);
        }
        if switch.rewound {
            self.call(DISPATCHER, CURSOR, "rewind", Tone::Plain);
        }
    }
}
