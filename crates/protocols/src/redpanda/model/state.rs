use super::log::Log;
use super::manifest::{Entry, Version};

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
}

faultscope_engine::clone_in_place!(State { source, log, manifest, replica, synced_segments, position, missed });

impl State {
    /// The entries that the replica has.
    #[inline]
    pub fn synced(&self) -> &[Entry] {
        &self.manifest[..self.synced_segments]
    }

    /// `uploaded`, `closed` or `open`.
    pub fn segment_state(&self, index: usize) -> &'static str {
        match index {
            _ if index < self.manifest.len() => "uploaded",
            _ if index < self.log.closed.len() => "closed",
            _ => "open",
        }
    }
}
