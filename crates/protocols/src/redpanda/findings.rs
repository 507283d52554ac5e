//! Recognises the findings of `findings.toml` in a run.

use faultscope_engine::{Moment, PropertyId, Witness};
use serde::Deserialize;

use super::model::manifest::{Meaning, Version};
use super::model::property::Property;
use super::model::rules::Redpanda;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Untranslated,
    DeltaOfLastOffset,
    OldEntry,
    LegacyEntry,
    HiddenRecord,
    LooksEmpty,
}

/// The manifest keeps all the history that matters, so the last state tells everything.
#[derive(Default)]
pub struct Watcher;

impl Witness for Watcher {
    type Rules = Redpanda;
    type Finding = Finding;

    fn testify(&self, end: &Moment<Redpanda>, property: PropertyId) -> Vec<Finding> {
        match Property::of(property) {
            Property::HwmExact | Property::ConsumerCatchesUp => why_wrong(end).into_iter().collect(),
            // A fetch jumps nothing but entries that look empty.
            Property::NoRecordSkipped => vec![Finding::LooksEmpty],
        }
    }
}

fn why_wrong(Moment { rules, state, .. }: &Moment<Redpanda>) -> Option<Finding> {
    let (watermark, entry) = (rules.sum(state)?, state.synced().last()?);
    if watermark.reported <= watermark.correct {
        return (watermark.reported < watermark.correct).then_some(Finding::HiddenRecord);
    }
    match entry.meaning {
        _ if watermark.delta.is_none() => Some(Finding::Untranslated),
        Meaning::Absent => Some(Finding::LegacyEntry),
        Meaning::LastOffset if entry.written_by == Version::Old => Some(Finding::OldEntry),
        Meaning::LastOffset => Some(Finding::DeltaOfLastOffset),
        Meaning::NextOffset => None,
    }
}
