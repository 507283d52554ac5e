//! What a step did, or why it cannot happen, in a sentence.

use faultscope_engine::words::{count, or_none};

use crate::redpanda::model::log::Segment;
use crate::redpanda::model::manifest::Entry;
use crate::redpanda::model::replica::Watermarks;
use crate::redpanda::model::rules::{Outcome, Redpanda, Refusal};
use crate::redpanda::model::state::State;
use crate::redpanda::model::step::Step;

/// `offset 4`, or `offsets 2 to 138`. `end` is one past the last.
pub fn offsets(from: u64, end: u64) -> String {
    if from + 1 == end { format!("offset {from}") } else { format!("offsets {from} to {}", end - 1) }
}

pub fn last_closed(state: &State) -> &Segment {
    state.log.closed.last().expect("the step closed a segment")
}

pub fn last_entry(state: &State) -> &Entry {
    state.manifest.last().expect("the step needed an entry")
}

pub fn tell(rules: &Redpanda, state: &State, step: Step, outcome: &Outcome) -> String {
    let (log, reported) = (&state.log, rules.watermarks(state).reported);
    let newest = log.next_offset.saturating_sub(1);
    match (step, outcome) {
        (Step::Produce(records), _) => {
            let written = |end: u64| offsets(end - u64::from(records), end);
            let (in_log, in_kafka) = (written(log.next_offset), written(log.high_watermark()));
            format!("A client wrote {}: log {in_log}, Kafka {in_kafka}.", count(records.into(), "record"))
        }
        (Step::Reconfigure, _) => format!(
            "A `raft_configuration` batch took log offset {newest} and no Kafka offset, so the delta after it is {}.",
            log.next_delta()
        ),
        (Step::Roll, _) => {
            let segment = last_closed(state);
            format!("Segment {segment} is closed with {}, ready to upload.", count(segment.records(), "record"))
        }
        (_, Outcome::Elected { closed_segment }) => {
            let cause = if step == Step::Crash { "The leader crashed" } else { "The source was upgraded" };
            let closed = if *closed_segment { format!("closed {} and ", last_closed(state)) } else { String::new() };
            format!("{cause}; the election for term {} {closed}wrote a config batch at {newest}.", log.term)
        }
        (Step::Upload, _) => {
            let entry = last_entry(state);
            format!(
                "Segment {} is in the object store with `delta_offset_end` {}, and an `archival_metadata` batch \
                     at {newest} notes it.",
                entry.segment,
                or_none(entry.delta_offset_end())
            )
        }
        (_, Outcome::Synced { entries }) => {
            let entries = count(*entries as u64, "new entry");
            format!("The replica read the manifest, found {entries}, and reports a high watermark of {reported}.")
        }
        (_, Outcome::Fetched { from, missed }) => {
            let read = count(state.position - from - *missed as u64, "record");
            let jumped = if *missed > 0 { format!(", jumped {missed},") } else { String::new() };
            format!(
                "The consumer read {read}{jumped} and is at {}; the high watermark is {reported}, so its lag is {}.",
                state.position,
                rules.lag(state)
            )
        }
        _ => format!("The replica was upgraded, and reports a high watermark of {reported}."),
    }
}

pub fn refuse(rules: &Redpanda, state: &State, refusal: &Refusal) -> String {
    let Watermarks { reported, correct } = rules.watermarks(state);
    match refusal {
        Refusal::SegmentEmpty => "The open segment is empty, so there is nothing to close.".into(),
        Refusal::AlreadyNew => "That cluster runs the new version already.".into(),
        Refusal::NothingToUpload => "No closed segment awaits upload. A roll or an election closes one.".into(),
        Refusal::ManifestUnchanged => "The manifest has no entry that the replica lacks.".into(),
        Refusal::AtLimit if state.position < reported => format!(
            "The replica promises Kafka {}, where there is no record, so every poll comes back empty.",
            offsets(correct, reported)
        ),
        Refusal::AtLimit if state.position < correct => format!(
            "A read stops at the reported high watermark, {reported}, which hides Kafka {}.",
            offsets(state.position, correct)
        ),
        Refusal::AtLimit => format!("The consumer is at {correct}, and the replica has no record beyond that."),
    }
}
