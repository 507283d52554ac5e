//! Redpanda in words, buttons, charts and arrows.

use faultscope_engine::FixId;
use faultscope_engine::PropertyId;
use faultscope_engine::Status;
use serde::Serialize;

use crate::redpanda::model::rules::Refusal;
use crate::redpanda::model::spec::{CATCHES_UP, HWM_EXACT, NEXT_OFFSET_DELTA};
use crate::redpanda::model::{Entry, Outcome, Redpanda, Segment, State, Step, Version};
use faultscope_engine::words::{agree, count, or_none};
use faultscope_engine::{Alarm, Event, Explain, Moment, Offer, Plot, Reason, Stroke, Tone, Track};

const LIFELINES: [&str; 5] = ["producer", "source", "object store", "replica", "consumer"];
const PRODUCER: usize = 0;
const SOURCE: usize = 1;
const STORE: usize = 2;
const REPLICA: usize = 3;
const CONSUMER: usize = 4;

/// `offset 4`, or `offsets 2 to 138`. `end` is one past the last.
fn offsets(from: u64, end: u64) -> String {
    if from + 1 == end { format!("offset {from}") } else { format!("offsets {from} to {}", end - 1) }
}

fn last_closed(state: &State) -> &Segment {
    state.log.closed.last().expect("the step closed a segment")
}

fn last_entry(state: &State) -> &Entry {
    state.manifest.last().expect("the step needed an entry")
}

impl Explain for Redpanda {
    fn facts(&self, state: &State) -> impl Serialize {
        super::facts::Facts::of(self, state)
    }

    fn fields(&self, state: &State, _: Option<Step>) -> Vec<(String, String)> {
        let (reported, correct) = self.watermarks(state);
        let mut fields = vec![
            ("source version".into(), state.source.name().into()),
            ("replica version".into(), state.replica.name().into()),
            ("delta_offset_end".into(), or_none(state.manifest.last().and_then(Entry::delta_offset_end))),
        ];
        let numbers = [
            ("term", state.log.term.into()),
            ("next offset", state.log.next_offset),
            ("next delta", state.log.next_delta()),
            ("source HWM", state.log.high_watermark()),
            ("closed segments", state.log.closed.len() as u64),
            ("manifest entries", state.manifest.len() as u64),
            ("synced entries", state.synced_segments as u64),
            ("reported HWM", reported),
            ("correct HWM", correct),
            ("position", state.position),
            ("lag", self.lag(state)),
            ("missed", state.missed.len() as u64),
        ];
        for (name, number) in &numbers {
            fields.push(((*name).into(), number.to_string()));
        }
        fields
    }

    fn introduce(&self) -> String {
        "A partition has no records yet. Its read replica will learn of them only through the object store.".into()
    }

    fn tell(&self, state: &State, step: Step, outcome: &Outcome) -> String {
        let (log, reported) = (&state.log, self.watermarks(state).0);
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
                let cause = if step == Step::CrashLeader { "The leader crashed" } else { "The source was upgraded" };
                let closed =
                    if *closed_segment { format!("closed {} and ", last_closed(state)) } else { String::new() };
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
                    self.lag(state)
                )
            }
            _ => format!("The replica was upgraded, and reports a high watermark of {reported}."),
        }
    }

    fn refuse(&self, state: &State, _: Step, refusal: &Refusal) -> String {
        let (reported, correct) = self.watermarks(state);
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

    fn alarm(&self, state: &State, property: PropertyId) -> Alarm {
        let (reported, correct) = self.watermarks(state);
        let (headline, text) = match property {
            HWM_EXACT => {
                let off = reported.abs_diff(correct);
                let (headline, harm) = match reported > correct {
                    true => ("High watermark too high", format!("a lag of {off} that never clears")),
                    false => ("High watermark too low", format!("{} out of reach", count(off, "record"))),
                };
                let records = count(correct, "record");
                (headline, format!("The replica reports {reported} for {records}, which leaves consumers {harm}."))
            }
            CATCHES_UP => ("Never catches up", self.refuse(state, Step::Fetch, &Refusal::AtLimit)),
            _ => {
                let (missed, latest) = (state.missed.len() as u64, or_none(state.missed.last()));
                let (records, which) = (count(missed, "record"), agree(missed, "at", "the latest at"));
                let text = format!(
                    "The consumer never got {records}, {which} Kafka offset {latest}: the replica took its segment for empty."
                );
                ("Record skipped", text)
            }
        };
        Alarm { headline: headline.into(), text }
    }

    fn reasons(moment: &Moment<Redpanda>) -> Vec<Reason> {
        super::reasons::reasons(moment)
    }

    fn offers(&self, _: &State) -> Vec<Offer> {
        let mut offers = vec![Offer { amount: Some(1), ..Offer::new("Produce", "produce") }];
        let steps = [
            (Step::Reconfigure, true),
            (Step::Roll, true),
            (Step::UpgradeSource, self.source != Version::New),
            (Step::UpgradeReplica, self.replica != Version::New),
            (Step::CrashLeader, true),
            (Step::Upload, true),
            (Step::Sync, true),
            (Step::Fetch, true),
        ];
        offers.extend(steps.iter().filter(|(_, shown)| *shown).map(|(step, _)| Offer::step(step)));
        offers
    }

    fn tracks(&self) -> Vec<Track> {
        let track =
            |chart: &str, label: &str, tone, stroke| Track { chart: chart.into(), label: label.into(), tone, stroke };
        vec![
            track("The replica's high watermark", "reported", Tone::Accent, Stroke::Solid),
            track("The replica's high watermark", "correct", Tone::Good, Stroke::Dashed),
            track("Offsets promised with no record", "phantom", Tone::Bad, Stroke::Solid),
        ]
    }

    fn sample(&self, state: &State, values: &mut Vec<u64>) {
        let (reported, correct) = self.watermarks(state);
        values.extend([reported, correct, reported.saturating_sub(correct)]);
    }

    fn lifelines(&self) -> Vec<String> {
        LIFELINES.iter().map(|&name| name.into()).collect()
    }

    fn shade(&self, state: &State, lifeline: usize) -> Option<Status> {
        let (reported, correct) = self.watermarks(state);
        match lifeline {
            SOURCE if state.source != Version::New => Some(Status::new(state.source.name(), Tone::Warn)),
            REPLICA if reported != correct => Some(Status::new("wrong HWM", Tone::Bad)),
            REPLICA if state.replica != Version::New => Some(Status::new(state.replica.name(), Tone::Warn)),
            CONSUMER if !state.missed.is_empty() => Some(Status::new("missed a record", Tone::Bad)),
            _ => None,
        }
    }

    fn events(&self, state: &State, step: Step, outcome: &Outcome) -> Vec<Event> {
        let call = |from, to, text, tone| Event::Call { from, to, text, tone };
        let note = |on, text, tone| Event::Note { on, text, tone };
        let (reported, correct) = self.watermarks(state);
        let report =
            || note(REPLICA, format!("HWM {reported}"), if reported == correct { Tone::Good } else { Tone::Bad });
        let event = match (step, outcome) {
            (Step::Produce(records), _) => call(PRODUCER, SOURCE, count(records.into(), "record"), Tone::Accent),
            (Step::Reconfigure, _) => note(SOURCE, format!("config at {}", state.log.next_offset - 1), Tone::Plain),
            (Step::Roll, _) => note(SOURCE, format!("closed {}", last_closed(state)), Tone::Plain),
            (Step::CrashLeader, _) => note(SOURCE, format!("crash: term {}", state.log.term), Tone::Warn),
            (Step::UpgradeSource, _) => note(SOURCE, format!("upgrade: term {}", state.log.term), Tone::Accent),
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

    fn plots(&self, state: &State) -> Vec<Plot> {
        super::plots::plots(self, state)
    }

    fn dormant(&self, state: &State, fix: FixId) -> Option<String> {
        let (side, version) =
            if fix == NEXT_OFFSET_DELTA { ("source", state.source) } else { ("replica", state.replica) };
        (version != Version::New).then(|| format!("No effect until the {side} is upgraded."))
    }
}
