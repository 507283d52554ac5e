//! A state as the search stores it.

use super::{Phase, RegionId, ServerId, State};
use faultscope_engine::Key;

impl State {
    /// Shipped entries are left out: all that they decide is whether the next one follows its reader's `last`.
    #[inline]
    pub(crate) fn pack(&self, key: &mut Key) {
        let server = |server: Option<ServerId>| server.map_or(0, |server| server.0 + 1);
        for region in &self.regions {
            let phase = match region.phase {
                Phase::Open(host) => host.0,
                Phase::Opening(host) => 8 + host.0,
                Phase::Closed(target) => 16 + server(target),
                Phase::AbnormallyClosed => 24,
            };
            key.byte(phase | u8::from(region.reordered) << 5 | u8::from(region.lost() > 0) << 6);
            for number in [region.seq, region.floor, region.unflushed.unwrap_or(0), region.pushed] {
                key.number(number);
            }
            key.number(region.newest_received);
            // Every region's first barrier is the same, and none is 0.
            region.barriers[1..].iter().for_each(|&barrier| key.number(barrier));
            key.byte(0);
        }
        for host in &self.servers {
            key.number(host.queues.len() as u64);
            for queue in &host.queues {
                key.number(u64::from(queue.end - queue.next) << 3 | u64::from(server(queue.owner)));
                for (index, entry) in (queue.next..).zip(&host.wal[queue.next as usize..queue.end as usize]) {
                    let follows = queue.follows_last(index, entry);
                    key.byte(entry.region.0 | (entry.kind as u8) << 3 | u8::from(follows) << 6);
                    key.number(entry.id);
                }
            }
        }
        // Whether each region's next entry would follow its reader's `last`.
        let follows = |region: RegionId| u8::from(self.next_entry_follows(region)) << region.0;
        key.byte(self.region_ids().map(follows).sum());
    }

    #[inline]
    fn next_entry_follows(&self, region: RegionId) -> bool {
        let Some(server) = self[region].phase.server() else { return false };
        self.predecessor(region, server).is_some_and(|index| index >= self[self.live_queue(server)].reading_since)
    }
}
