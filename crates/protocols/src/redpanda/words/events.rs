//! The sequence diagram, from the producer to the consumer.

use faultscope_engine::words::count;
use faultscope_engine::{Event, Status, Tone};

use super::steps::{last_closed, last_entry, offsets};
use crate::redpanda::model::manifest::Version;
use crate::redpanda::model::replica::Watermarks;
use crate::redpanda::model::rules::{Outcome, Redpanda};
use crate::redpanda::model::state::State;
use crate::redpanda::model::step::{Cluster, Step};

pub const LIFELINES: [&str; 5] = ["producer", "source", "object store", "replica", "consumer"];
const PRODUCER: usize = 0;
const SOURCE: usize = 1;
const STORE: usize = 2;
const REPLICA: usize = 3;
const CONSUMER: usize = 4;

pub fn shade(rules: &Redpanda, state: &State, lifeline: usize) -> Option<Status> {
    let Watermarks { reported, correct } = rules.watermarks(state);
    match lifeline {
        SOURCE if state.source != Version::New => Some(version(state.source)),
        REPLICA if reported != correct => Some(Status::new("wrong HWM", Tone::Bad)),
        REPLICA if state.replica != Version::New => Some(version(state.replica)),
        CONSUMER if !state.missed.is_empty() => Some(Status::new("missed a record", Tone::Bad)),
        _ => None,
    }
}

pub fn of_step(rules: &Redpanda, state: &State, step: Step, outcome: &Outcome) -> Vec<Event> {
    let call = |from, to, text, tone| Event::Call { from, to, text, tone };
    let note = |on, text, tone| Event::Note { on, text, tone };
    let Watermarks { reported, correct } = rules.watermarks(state);
    let report = || note(REPLICA, format!("HWM {reported}"), if reported == correct { Tone::Good } else { Tone::Bad });
    let event = match (step, outcome) {
        (Step::Produce(records), _) => call(PRODUCER, SOURCE, count(records.into(), "record"), Tone::Accent),
        (Step::Reconfigure, _) => note(SOURCE, format!("config at {}", state.log.next_offset - 1), Tone::Plain),
        (Step::Roll, _) => note(SOURCE, format!("closed {}", last_closed(state)), Tone::Plain),
        (Step::Crash, _) => note(SOURCE, format!("crash: term {}", state.log.term), Tone::Warn),
        (Step::Upgrade(Cluster::Source), _) => note(SOURCE, format!("upgrade: term {}", state.log.term), Tone::Accent),
        (Step::Upload, _) => call(SOURCE, STORE, last_entry(state).segment.to_string(), Tone::Plain),
        (Step::Sync, _) => return vec![call(STORE, REPLICA, "manifest".into(), Tone::Plain), report()],
        (_, Outcome::Fetched { from, missed: 0 }) => {
            call(REPLICA, CONSUMER, offsets(*from, state.position), Tone::Good)
        }
        (_, Outcome::Fetched { from, missed }) => {
            call(REPLICA, CONSUMER, format!("{}, less {missed}", offsets(*from, state.position)), Tone::Bad)
        }
        _ => return vec![note(REPLICA, "upgrade".into(), Tone::Accent), report()],
    };
    vec![event]
}

fn version(version: Version) -> Status {
    Status::new(format!("{version} version"), Tone::Warn)
}
