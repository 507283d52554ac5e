//! A state as the search stores it.

use faultscope_engine::Key;

use super::record::Record;
use super::state::State;

impl State {
    #[inline]
    pub(crate) fn pack(&self, key: &mut Key) {
        key.byte(self.expected.0);
        for storage in self.storages() {
            let down = u8::from(storage.down) << 7;
            let Some(Record { status, destination, generation }) = storage.record else {
                key.byte(down);
                continue;
            };
            let awaited = storage.awaited.map_or(7, |id| id.part().code());
            key.bytes([down | destination.map_or(7, |rs| rs.0) << 3 | status as u8, storage.rows.0 << 3 | awaited]);
            key.number(generation.0.into());
        }
        // Most pairs never send, so only those that did are listed, and a 0 ends the list.
        let size = self.storages().len();
        for (from, row) in self.sends[..size].iter().enumerate() {
            for (to, &count) in row[..size].iter().enumerate().filter(|&(_, &count)| count > 0) {
                key.number(((usize::from(count) * size + from) * size + to) as u64);
            }
        }
        key.byte(0);
        self.strays.iter().for_each(|stray| {
            key.byte(stray.id.unnumbered());
            key.number(stray.id.number().into());
            key.number(stray.generation.0.into());
        });
    }
}
