//! What the steps do to the state.

use std::cmp::Reverse;

use faultscope_engine::Set;

use super::outcome::Outcome;
use super::region::{Escape, Phase};
use super::state::State;
use super::step::{QueueId, RegionId, ServerId};
use super::wal::{Address, Entry, EntryKind, Queue};

impl State {
    /// The index of the region's newest entry in this server's live WAL, if the next id would come right after it.
    #[inline]
    pub(crate) fn predecessor(&self, region: RegionId, server: ServerId) -> Option<u32> {
        let newest = self[region].newest_entry();
        let adjoins = newest.id == self[region].seq && newest.queue == self.live_queue(server);
        (adjoins && !self[newest].forgotten).then_some(newest.index)
    }

    pub(crate) fn write(&mut self, region: RegionId, kind: EntryKind) {
        let server = self.host(region);
        let queue = self.live_queue(server);
        let follows = self.predecessor(region, server).map_or(0, |previous| self[queue].end - previous);
        if !self[queue].has_head() {
            self.backlogged += 1;
            self.awake.push(Reverse(queue));
        }
        self.append(queue, region, kind, follows);
    }

    pub(crate) fn flush(&mut self, id: RegionId) {
        let region = &mut self[id];
        if region.unflushed.take().is_some() {
            // The flush takes an id of its own, which gets no entry.
            region.seq += 1;
            region.floor = region.seq;
            self.write(id, EntryKind::StartFlush);
            self.write(id, EntryKind::CommitFlush);
        }
    }

    pub(crate) fn close(&mut self, region: RegionId, target: Option<ServerId>) {
        self.flush(region);
        self.write(region, EntryKind::Close);
        self[region].floor = self[region].seq;
        self[region].phase = Phase::Closed(target);
    }

    pub(crate) fn crash(&mut self, server: ServerId) -> Outcome {
        let regions = self.stop(server, |state, region| state[region].phase = Phase::AbnormallyClosed);
        self[server].crashes += 1;
        self.idle_crashes += u32::from(regions.is_empty());
        Outcome::Stopped { regions }
    }

    pub(crate) fn restart(&mut self, server: ServerId) -> Outcome {
        Outcome::Stopped { regions: self.stop(server, |state, region| state.close(region, None)) }
    }

    /// Takes each region off the server, ends its readers, and starts its next incarnation. Returns those regions.
    fn stop(&mut self, server: ServerId, unload: fn(&mut State, RegionId)) -> Set<RegionId> {
        let regions: Set<_> = self.region_ids().filter(|&id| self[id].phase.server() == Some(server)).collect();
        for region in regions.iter() {
            unload(self, region);
        }
        self.disown(self.live_queue(server));
        while let Some(queue) = self[server].claimed.pop() {
            self.disown(queue);
        }
        let end = self[server].wal.len() as u32;
        self[server].queues.push(Queue::new(end, server));
        regions
    }

    fn disown(&mut self, id: QueueId) {
        let queue = &mut self[id];
        queue.owner = None;
        queue.reading_since = queue.next;
        if queue.has_head() {
            self.orphans.push(Reverse(id));
        }
    }

    pub(crate) fn open(&mut self, id: RegionId, server: ServerId) -> Outcome {
        let region = &mut self[id];
        let replayed = region.unflushed.take();
        // The openSeqNum, which gets no entry. Recovery ignores markers, so their ids can be handed out again.
        region.seq = replayed.unwrap_or(region.floor) + 1;
        if replayed.is_some() {
            region.floor = region.seq;
        }
        region.phase = Phase::Opening(server);
        self.write(id, EntryKind::Open);
        Outcome::Opened { replayed }
    }

    pub(crate) fn confirm(&mut self, id: RegionId) -> Outcome {
        self[id].phase = Phase::Open(self.host(id));
        // An openSeqNum never falls, so the barriers stay sorted.
        let barrier = self[id].seq - 1;
        let new_barrier = barrier != self[id].newest_barrier();
        if new_barrier {
            self[id].barriers.push(barrier);
            if self[id].pushed >= barrier && self[id].uses(barrier).iter().any(|&marker| self.is_shipped(marker)) {
                self[id].escape = Some(Escape::Race { marker: barrier });
            }
        }
        Outcome::Confirmed { new_barrier }
    }

    pub(crate) fn claim(&mut self, queue: QueueId, server: ServerId) {
        self[queue].owner = Some(server);
        self[server].claimed.push(queue);
        self.awake.push(Reverse(queue));
    }

    pub(crate) fn ship(&mut self, queue: QueueId, entry: Entry) {
        let region = &mut self.regions[usize::from(entry.region.0)];
        region.pushed = region.pushed.max(entry.id);
        while let Some(&Reverse((_, sleeper))) = region.asleep.peek().filter(|sleeper| sleeper.0.0 <= region.pushed) {
            region.asleep.pop();
            self.awake.push(Reverse(sleeper));
        }
        self.pass_head(queue);
        if entry.kind == EntryKind::Put {
            self.deliver(entry);
        }
    }

    /// The checker records nothing when it throws, so the entry after the head will be checked in full.
    pub(crate) fn forget_head(&mut self, queue: QueueId) {
        let head = self.address(queue, self[queue].next);
        self[head].forgotten = true;
        if let Some(&next) = self[self[head].region].uses(head.id + 1).first().filter(|next| next.queue == queue) {
            self[next].follows = 0;
        }
    }

    #[inline]
    pub(crate) fn pass_head(&mut self, queue: QueueId) {
        self[queue].next += 1;
        if !self[queue].has_head() {
            self.backlogged -= 1;
            if !self.is_live(queue) {
                self.disown(queue);
            }
        }
    }

    fn deliver(&mut self, put: Entry) {
        let region = &self[put.region];
        if region.oldest_waiting_put() == Some(put.id) {
            let waits = |&index: &u32| self.is_waiting_put(region.written[index as usize]);
            let next = region.oldest_waiting.and_then(|oldest| (oldest..region.written.len() as u32).find(waits));
            self[put.region].oldest_waiting = next;
        }
        self[put.region].receive(put.id);
    }

    #[inline]
    pub fn is_waiting_put(&self, address: Address) -> bool {
        self.is_waiting(address) && self[address].kind == EntryKind::Put
    }

    /// Moves a queue's reader to its end, and ships nothing.
    fn drop_backlog(&mut self, queue: QueueId) {
        let Queue { next, end, .. } = self[queue];
        for entry in &mut self.servers[usize::from(queue.server().0)].wal[next as usize..end as usize] {
            entry.dropped = true;
            if entry.kind == EntryKind::Put {
                let puts = &mut self.regions[usize::from(entry.region.0)].puts;
                puts.waiting -= 1;
                puts.lost += 1;
                puts.newest_lost = puts.newest_lost.max(entry.id);
            }
        }
        self[queue].next = end;
        self[queue].reading_since = end;
    }

    pub(crate) fn recreate_peer(&mut self) -> Outcome {
        let lost = self.regions.iter().map(|region| region.puts.waiting).sum();
        // At rest every queue with a head has an owner, so it is live or claimed.
        for server in self.server_ids() {
            while let Some(queue) = self[server].claimed.pop() {
                self.drop_backlog(queue);
                self.disown(queue);
            }
            self.drop_backlog(self.live_queue(server));
        }
        self.backlogged = 0;
        for region in self.region_ids() {
            let server = self.host(region);
            self.close(region, None);
            self.open(region, server);
            self.confirm(region);
            let region = &mut self[region];
            region.pushed = region.newest_barrier() - 1;
            region.oldest_waiting = None;
            region.asleep.clear();
            region.escape = None;
        }
        Outcome::Recreated { lost }
    }
}
