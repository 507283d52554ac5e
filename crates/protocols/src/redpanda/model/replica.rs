//! The read replica: the high watermark that it reports, and how it reads.

use std::fmt::{self, Display};

use faultscope_engine::Fixes;

use super::fix::Fix;
use super::manifest::Entry;

/// Both are 0 while the replica has no entry.
#[derive(Clone, Copy, Default)]
pub struct Watermarks {
    pub reported: u64,
    pub correct: u64,
}

/// The replica's sum, term by term, and what it ought to come to.
#[derive(Clone, Copy)]
pub struct Sum {
    pub committed_offset: u64,
    /// What translation takes off; `None` if there is no translation.
    pub delta: Option<u64>,
    pub less_one: bool,
    pub reported: u64,
    pub correct: u64,
}

impl Sum {
    /// `last` is the replica's last entry, and `fixes` are those that it runs.
    #[inline]
    pub fn of(last: &Entry, fixes: Fixes) -> Sum {
        let committed_offset = last.segment.last;
        let delta = fixes.has(Fix::TranslateHwm).then(|| last.delta_offset_end().unwrap_or(0));
        let less_one = fixes.has(Fix::SubtractOne);
        let reported = (committed_offset + 1 - delta.unwrap_or(0)).saturating_sub(less_one.into());
        Sum { committed_offset, delta, less_one, reported, correct: last.segment.kafka_end() }
    }

    /// `=`, unless the result was raised to 0.
    pub fn sign(&self) -> &'static str {
        if self.less_one && self.delta == Some(self.committed_offset + 1) { "→" } else { "=" }
    }
}

/// `140 + 1 − 3 = 138`.
impl Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let delta = self.delta.map(|delta| format!(" − {delta}")).unwrap_or_default();
        let less_one = if self.less_one { " − 1" } else { "" };
        write!(f, "{} + 1{delta}{less_one} {} {}", self.committed_offset, self.sign(), self.reported)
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
    let exact = fixes.has(Fix::ExactEmptyCheck);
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
