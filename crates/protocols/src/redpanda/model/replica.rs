//! The read replica: the high watermark that it reports, and how it reads.

use super::Entry;
use super::spec::{EXACT_EMPTY_CHECK, SUBTRACT_ONE, TRANSLATE_HWM};
use faultscope_engine::Fixes;

/// The replica's sum, term by term, and what it ought to come to.
#[derive(Clone, Copy)]
pub struct Watermark {
    pub committed_offset: u64,
    /// What translation takes off; `None` if there is no translation.
    pub delta: Option<u64>,
    pub less_one: bool,
    pub reported: u64,
    pub correct: u64,
}

impl Watermark {
    /// `last` is the replica's last entry, and `fixes` are those that it runs.
    #[inline]
    pub fn of(last: &Entry, fixes: Fixes) -> Watermark {
        let committed_offset = last.segment.last;
        let delta = fixes.has(TRANSLATE_HWM).then(|| last.delta_offset_end().unwrap_or(0));
        let less_one = fixes.has(SUBTRACT_ONE);
        let reported = (committed_offset + 1 - delta.unwrap_or(0)).saturating_sub(less_one.into());
        Watermark { committed_offset, delta, less_one, reported, correct: last.segment.kafka_end() }
    }

    /// `140 + 1 − 3`.
    pub fn sum(&self) -> String {
        let delta = self.delta.map(|delta| format!(" − {delta}")).unwrap_or_default();
        format!("{} + 1{delta}{}", self.committed_offset, if self.less_one { " − 1" } else { "" })
    }
}

/// The index of the entry that holds a Kafka offset.
#[inline]
pub fn holder(entries: &[Entry], offset: u64) -> usize {
    entries.partition_point(|entry| entry.segment.kafka_end() <= offset)
}

/// One read from `position`, which is below `limit`. Adds what it jumps to `missed`, and returns the new position.
#[inline]
pub(crate) fn fetch(entries: &[Entry], fixes: Fixes, position: u64, limit: u64, missed: &mut Vec<u64>) -> u64 {
    let exact = fixes.has(EXACT_EMPTY_CHECK);
    let (first, mut last) = (holder(entries, position), holder(entries, limit - 1));
    // Only the inexact test takes an entry with a record for empty. At the end of a read, the next one finds it.
    if entries[last].looks_empty(exact) {
        last = first.max(entries[last].last_readable as usize);
    }
    for entry in entries[first..last].iter().skip(1).filter(|entry| entry.looks_empty(exact)) {
        missed.extend(entry.segment.kafka_base()..entry.segment.kafka_end());
    }
    entries[last].segment.kafka_end().min(limit)
}
