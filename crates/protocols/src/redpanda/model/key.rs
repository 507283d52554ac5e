//! A state as the search stores it.

use faultscope_engine::Key;

use super::log::{BatchKind, Log};
use super::manifest::Version;
use super::state::State;

impl State {
    #[inline]
    pub(crate) fn pack(&self, key: &mut Key) {
        // The source is upgraded at most once, so a count says which version wrote each entry.
        let old_entries = self.manifest.partition_point(|entry| entry.written_by != Version::New);
        let upgraded = u64::from(self.source == Version::New) << 1 | u64::from(self.replica == Version::New);
        key.number((old_entries as u64) << 3 | upgraded << 1 | u64::from(!self.missed.is_empty()));
        key.number(self.manifest.len() as u64);
        key.number(self.synced_segments as u64);
        key.number(self.position);
        self.log.pack(key);
    }
}

impl Log {
    /// The terms follow from where the elections are. The list of segments runs to the end of the key.
    #[inline]
    fn pack(&self, key: &mut Key) {
        let mut from = 0;
        for batch in &self.non_data {
            key.number((batch.offset - from) << 2 | batch.kind as u64);
            from = batch.offset + 1;
        }
        key.number((self.next_offset - from) << 2 | BatchKind::Data as u64);
        for segment in &self.closed {
            key.number(segment.last - segment.base);
        }
    }
}
