//! The decisions, worked out: the replica's sum, its test for an empty segment, and what an upload stores.

use faultscope_engine::words::{count, or_none};
use faultscope_engine::{Last, Moment, Reason};

use crate::redpanda::model::fix::Fix;
use crate::redpanda::model::log::Log;
use crate::redpanda::model::manifest::{Entry, Meaning, Version};
use crate::redpanda::model::replica::{Sum, Watermarks};
use crate::redpanda::model::rules::Redpanda;
use crate::redpanda::model::state::State;
use crate::redpanda::model::step::Step;

pub fn reasons(moment: &Moment<Redpanda>) -> Vec<Reason> {
    let (rules, state) = (&*moment.rules, &moment.state);
    let mut reasons = Vec::new();
    if let Some(last) = state.synced().last() {
        reasons.push(watermark(rules, state, last));
    }
    if let Some(entry) = state.misjudged() {
        let Watermarks { reported, correct } = rules.watermarks(state);
        let decisive = reported == correct && (!state.missed.is_empty() || entry.segment.kafka_base() > 0);
        reasons.insert(usize::from(!decisive), empty_check(rules, state, entry));
    }
    match state.manifest.last() {
        Some(entry) if matches!(moment.last, Last::Took(Step::Upload, _)) => reasons.insert(0, upload(entry)),
        Some(entry) if reasons.len() < 2 => reasons.push(upload(entry)),
        Some(_) => {}
        None => reasons.push(translation(&state.log)),
    }
    reasons
}

fn translation(log: &Log) -> Reason {
    let mut reason = Reason::new("The source's high watermark");
    reason.row("next offset", log.next_offset.to_string());
    reason.row("its delta", log.next_delta().to_string());
    reason.test("reports", format!("{} − {} = {}", log.next_offset, log.next_delta(), log.high_watermark()), true);
    reason.note("The source has the whole log, so it can count the non-data batches below any offset.");
    reason
}

fn watermark(rules: &Redpanda, state: &State, last: &Entry) -> Reason {
    let fixes = rules.fixes_at(state.replica);
    let sum = Sum::of(last, fixes);
    let segment = &last.segment;
    let mut reason = Reason::new("The replica's high watermark");
    reason.row("last entry", segment.to_string());
    reason.row("end delta", or_none(last.delta_offset_end()) + if sum.delta.is_none() { ", not used" } else { "" });
    reason.test("reports", sum.to_string(), sum.reported == sum.correct);
    reason.row("correct", format!("{} − {} = {}", segment.last + 1, segment.delta_next, sum.correct));
    let with = |fix, on| Sum::of(last, rules.fixes.with(fix, on));
    if sum.less_one {
        reason.note(format!("Without “Subtract one”: {}.", with(Fix::SubtractOne, false)));
    }
    if sum.delta.is_none() {
        let side = if state.replica == Version::New { "" } else { " on an upgraded replica" };
        reason.with_a_fix =
            Some(format!("With “Translate the high watermark”{side}: {}.", with(Fix::TranslateHwm, true)));
    }
    reason.note(match last.meaning {
        _ if sum.delta.is_none() => "That counts in log offsets, and nothing turns it into a Kafka offset.".into(),
        Meaning::Absent => "A legacy entry has no `delta_offset_end`, so nothing is taken off.".into(),
        Meaning::NextOffset => {
            format!("The stored delta is that of {}, the very offset to translate.", segment.last + 1)
        }
        Meaning::LastOffset if segment.ends_on_record => {
            format!("Offset {} is a record, so the offset after it has the same delta.", segment.last)
        }
        Meaning::LastOffset => {
            format!("Offset {} is not a record, and its own delta does not count it.", segment.last)
        }
    });
    reason
}

fn upload(entry: &Entry) -> Reason {
    let segment = &entry.segment;
    let mut reason = Reason::new("What the last upload stored");
    reason.row("segment", segment.to_string());
    reason.row("ends on", if segment.ends_on_record { "a record" } else { "a non-data batch" }.into());
    let Some((offset, delta)) = entry.measured_at().zip(entry.delta_offset_end()) else {
        reason.test("end delta", "none".into(), false);
        reason.note("Before v22.3 the manifest had no `delta_offset_end`.");
        return reason;
    };
    reason.test("end delta", format!("delta({offset}) = {delta}"), delta == u64::from(segment.delta_next));
    if entry.meaning == Meaning::NextOffset {
        reason.note(format!("The old meaning was delta({}) = {}.", segment.last, segment.delta_last()));
    } else {
        let side = if entry.written_by == Version::New { "" } else { " on an upgraded source" };
        let stored = format!("delta({}) = {}", segment.last + 1, segment.delta_next);
        reason.with_a_fix = Some(format!("With “Store the next offset's delta”{side}: {stored}."));
    }
    reason
}

fn empty_check(rules: &Redpanda, state: &State, entry: &Entry) -> Reason {
    let segment = &entry.segment;
    let (first, delta) = (segment.kafka_base(), entry.delta_offset_end().unwrap_or(0));
    let jumped = state.missed.last() == Some(&first);
    let exact = !jumped && rules.fixes_at(state.replica).has(Fix::ExactEmptyCheck);
    let end = |exact: bool| {
        let (last, more) = (segment.last, if exact { " + 1" } else { "" });
        format!("{last}{more} − {delta} = {}", last + u64::from(exact) - delta)
    };
    let empty = entry.looks_empty(exact);
    let mut reason = Reason::new(format!("Whether {segment} looks empty"));
    reason.row("starts at", format!("{} − {} = {first}", segment.base, segment.delta_base));
    reason.row("ends at", end(exact));
    reason.test("so", if empty { "equal: pass over it" } else { "they differ: read it" }.into(), !empty);
    reason.row("it holds", count(segment.records(), "record"));
    if exact {
        reason.note(format!("Without “Exact empty check” it ends at {}, and looks empty.", end(false)));
        return reason;
    }
    reason.note(if jumped {
        "The read went on to a later segment, so the consumer jumped this one."
    } else {
        "A read that starts in a segment does not test it. One that runs through it jumps the record."
    });
    reason.with_a_fix = Some(format!("With “Exact empty check” it ends at {}, and is read.", end(true)));
    reason
}
