use strum::IntoStaticStr;

use super::log::Log;
use super::manifest::{Entry, Version};
use super::replica::holder;

const RECENT_ENTRIES: usize = 8;

pub struct State {
    pub source: Version,
    pub log: Log,
    pub manifest: Vec<Entry>,
    pub replica: Version,
    pub synced_segments: usize,
    /// The next Kafka offset that the consumer asks for.
    pub position: u64,
    /// The Kafka offsets that it jumped, in order.
    pub missed: Vec<u64>,
    /// How often the leader has crashed. It is kept for the picture, and decides nothing.
    pub crashes: u32,
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SegmentState {
    Uploaded,
    Closed,
    Open,
}

faultscope_engine::clone_in_place!(State {
    source,
    log,
    manifest,
    replica,
    synced_segments,
    position,
    missed,
    crashes
});

impl State {
    /// The entries that the replica has.
    #[inline]
    pub fn synced(&self) -> &[Entry] {
        &self.manifest[..self.synced_segments]
    }

    pub fn segment_state(&self, index: usize) -> SegmentState {
        if index < self.manifest.len() {
            SegmentState::Uploaded
        } else if index < self.log.closed.len() {
            SegmentState::Closed
        } else {
            SegmentState::Open
        }
    }

    /// The entry whose record was jumped last; failing that, a recent one whose record the inexact test overlooks.
    pub fn misjudged(&self) -> Option<&Entry> {
        match self.missed.last() {
            Some(&offset) => Some(&self.manifest[holder(&self.manifest, offset)]),
            // The first entry is never tested, as a read that reaches it starts in it.
            None => self.synced().iter().skip(1).rev().take(RECENT_ENTRIES).find(|entry| entry.is_misjudged()),
        }
    }
}
