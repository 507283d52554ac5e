//! What an upload writes about a segment.

use strum::{Display, VariantArray};

use super::log::Segment;

/// In the order of the config's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Version {
    New,
    Old,
    Legacy,
}

/// Where `delta_offset_end` was measured. A real manifest does not say, so the replica never looks at this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Absent,
    LastOffset,
    NextOffset,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub segment: Segment,
    pub written_by: Version,
    pub meaning: Meaning,
    /// The latest entry, up to this one, that holds a record and does not look empty to the inexact test; else 0.
    /// It spares every fetch a walk back over a long tail of entries that look empty.
    pub(crate) last_readable: u32,
}

impl Entry {
    #[inline]
    pub fn delta_offset_end(&self) -> Option<u64> {
        match self.meaning {
            Meaning::Absent => None,
            Meaning::LastOffset => Some(self.segment.delta_last().into()),
            Meaning::NextOffset => Some(self.segment.delta_next.into()),
        }
    }

    /// The log offset whose delta is `delta_offset_end`.
    pub fn measured_at(&self) -> Option<u64> {
        (self.meaning != Meaning::Absent).then(|| self.segment.last + u64::from(self.meaning == Meaning::NextOffset))
    }

    /// It holds a record, and the inexact test takes it for empty.
    pub fn is_misjudged(&self) -> bool {
        self.segment.records() > 0 && self.looks_empty(false)
    }

    /// The test by which a reader passes over a segment. `exact` is `exact-empty-check`.
    ///
    /// With the delta on the other side, as the right side can be -1.
    #[inline]
    pub fn looks_empty(&self, exact: bool) -> bool {
        let end = self.segment.last + u64::from(exact);
        self.delta_offset_end().is_some_and(|delta| self.segment.kafka_base() + delta == end)
    }
}
