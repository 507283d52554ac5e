//! A state as the search stores it.
//!
//! Shipped entries are left out: all that they decide is whether the next one follows its reader's `last`.

use faultscope_engine::Key;

use super::region::{Phase, Region};
use super::state::State;
use super::step::{QueueId, RegionId, ServerId};

impl State {
    #[inline]
    pub(crate) fn pack(&self, key: &mut Key) {
        let number = |server: Option<ServerId>| server.map_or(0, |server| server.0 + 1);
        for region in self.region_ids() {
            self.pack_region(region, key);
            key.byte(number(whereabouts(&self[region])));
        }
        for server in self.server_ids() {
            key.number(self[server].queues.len() as u64);
        }
        for queue in self.queue_ids() {
            key.byte(number(self[queue].owner));
            self.pack_queue(queue, key);
        }
    }

    /// Leaves out the names of servers and queues, and the dead queues that have been shipped. Who claimed a queue
    /// matters only while a server `may_stop`.
    ///
    /// Regions keep their names, since `restart` and `recreate-peer` write their markers in name order.
    #[inline]
    pub(crate) fn pack_unnamed(&self, may_stop: bool, key: &mut Key) {
        for region in self.region_ids() {
            self.pack_region(region, key);
        }
        let pack_dead = |key: &mut Key, owned_by: &dyn Fn(Option<ServerId>) -> bool| {
            let backlogged = |&queue: &QueueId| self[queue].has_head() && !self.is_live(queue);
            let queues = self.queue_ids().filter(backlogged).filter(|&queue| owned_by(self[queue].owner));
            key.unordered(queues, |key, queue| self.pack_queue(queue, key));
            key.byte(0);
        };
        key.unordered(self.server_ids(), |key, server| {
            let here = |region: RegionId| u8::from(whereabouts(&self[region]) == Some(server)) << region.0;
            key.byte(self.region_ids().map(here).sum());
            self.pack_queue(self.live_queue(server), key);
            if may_stop {
                pack_dead(key, &|owner| owner == Some(server));
            }
        });
        if !may_stop {
            pack_dead(key, &|owner| owner.is_some());
        }
        pack_dead(key, &|owner| owner.is_none());
    }

    /// All of a region but its server's name.
    #[inline(always)]
    fn pack_region(&self, id: RegionId, key: &mut Key) {
        let region = &self[id];
        let phase = match region.phase {
            Phase::Open(_) => 0,
            Phase::Opening(_) => 1,
            Phase::Closed(_) => 2,
            Phase::AbnormallyClosed => 3,
        };
        let [reordered, lost, follows] =
            [region.last_swap.is_some(), region.puts.lost > 0, self.next_entry_follows(id)].map(u8::from);
        key.byte(phase | reordered << 2 | lost << 3 | follows << 4);
        for number in [region.seq, region.floor, region.unflushed.unwrap_or(0), region.pushed, region.newest_received] {
            key.number(number);
        }
        // Every region's first barrier is the same, and none is 0.
        for &barrier in &region.barriers[1..] {
            key.number(barrier);
        }
        key.byte(0);
    }

    /// It begins with a 0 only if the queue has no head.
    #[inline(always)]
    fn pack_queue(&self, id: QueueId, key: &mut Key) {
        let (queue, entries) = (&self[id], self.unshipped(id));
        key.number(entries.len() as u64);
        for (index, entry) in (queue.next..).zip(entries) {
            let follows = queue.follows_last(index, entry);
            key.byte(entry.region.0 | (entry.kind as u8) << 3 | u8::from(follows) << 6);
            key.number(entry.id);
        }
    }

    /// Whether the region's next entry would follow its reader's `last`.
    #[inline]
    fn next_entry_follows(&self, region: RegionId) -> bool {
        let Some(server) = self[region].phase.server() else { return false };
        self.predecessor(region, server).is_some_and(|index| index >= self[self.live_queue(server)].reading_since)
    }
}

/// The server that hosts a region, or that it is moving to.
#[inline(always)]
fn whereabouts(region: &Region) -> Option<ServerId> {
    match region.phase {
        Phase::Closed(target) => target,
        phase => phase.server(),
    }
}
