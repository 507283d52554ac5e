//! A state as the search stores it.

use faultscope_engine::Key;

use super::state::State;

impl State {
    /// Leaves out ids, objects and tallies. Whether a check's object is the op's follows from its staleness and the config.
    #[inline]
    pub(crate) fn pack(&self, checks_keep_positions: bool, key: &mut Key) {
        let dispatcher = self.connected
            | u8::from(self.stale_claims > 0) << 4
            | u8::from(self.repeats > 0) << 5
            | u8::from(self.op_has_timer()) << 6;
        let op = self.op.map_or(0, |op| 1 + op.phase as u8 + 2 * op.consumer.map_or(0, |consumer| consumer.0 + 1));
        let running = self.running.map_or(0, |at| at.next as u8 | u8::from(self.is_stale(at.check)) << 2);
        key.bytes([dispatcher, op | running << 4]);
        let counts = [
            self.entries,
            self.queued,
            self.notifications,
            self.read_position,
            self.acked,
            self.op.map_or(0, |op| op.position),
            self.timers.len() as u32,
        ];
        // The counts of any practical search fit in four bits each.
        if counts.iter().fold(0, |all, count| all | count) < 16 {
            key.bytes(counts.iter().fold(0, |packed, count| packed << 4 | count).to_be_bytes());
        } else {
            key.byte(u8::MAX);
            counts.into_iter().for_each(|count| key.number(count.into()));
        }
        if checks_keep_positions {
            let checks = self.timers.iter().chain(self.running.as_ref().map(|running| &running.check));
            checks.for_each(|check| key.number(check.position.into()));
        }
    }
}
