//! What the steps do to the state.

use std::cmp::Reverse;

use super::Outcome;
use super::state::{Entry, EntryKind, Escape, Phase, Queue, State};
use super::step::{MOST, QueueId, RegionId, ServerId};
use faultscope_engine::Set;

impl State {
    fn host(&self, region: RegionId) -> ServerId {
        self[region].phase.server().expect("only a hosted region writes")
    }

    /// The index of the region's newest entry in this server's live WAL, if the next id would come right after it.
    #[inline]
    pub(crate) fn predecessor(&self, region: RegionId, server: ServerId) -> Option<u32> {
        let index = self[server].newest[usize::from(region.0)].checked_sub(1)?;
        (self[server].wal[index as usize].id == self[region].seq).then_some(index)
    }

    pub(crate) fn write(&mut self, region: RegionId, kind: EntryKind) {
        let server = self.host(region);
        let queue = self.live_queue(server);
        let index = self[queue].end;
        let follows = self.predecessor(region, server).map_or(0, |previous| index - previous);
        self[region].seq += 1;
        let entry = Entry { id: self[region].seq, region, kind, follows };
        if !self[queue].has_head() {
            self.backlogged += 1;
            self.awake.push(Reverse(queue));
        }
        self[server].wal.push(entry);
        self[server].newest[usize::from(region.0)] = index + 1;
        self[queue].end += 1;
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

    /// Takes each region off the server, ends its readers, and starts its next incarnation.
    pub(crate) fn stop(&mut self, server: ServerId, unload: fn(&mut State, RegionId)) -> Outcome {
        let hosted = self.region_ids().filter(|&region| self[region].phase.server() == Some(server));
        let regions: Set = hosted.map(|region| region.0.into()).collect();
        for region in self.region_ids().filter(|region| regions.has(region.0)) {
            unload(self, region);
        }
        self.disown(self.live_queue(server));
        while let Some(queue) = self[server].claimed.pop() {
            self.disown(queue);
        }
        let end = self[server].wal.len() as u32;
        self[server].newest = [0; MOST];
        self[server].queues.push(Queue { start: end, next: end, end, owner: Some(server), reading_since: end });
        Outcome::Stopped { regions }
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
        let region = &mut self[id];
        // An openSeqNum never falls, so the barriers stay sorted.
        let (barrier, newest) = (region.seq - 1, region.barriers[region.barriers.len() - 1]);
        let new_barrier = barrier != newest;
        if new_barrier {
            region.barriers.push(barrier);
        }
        if barrier == newest + 1 && region.pushed == barrier {
            region.escape = Some(Escape::Race { marker: barrier });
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
        if entry.kind == EntryKind::Put {
            region.receive(entry.id);
        }
        while let Some(&Reverse((_, sleeper))) = region.asleep.peek().filter(|sleeper| sleeper.0.0 <= region.pushed) {
            region.asleep.pop();
            self.awake.push(Reverse(sleeper));
        }
        self[queue].next += 1;
        if !self[queue].has_head() {
            self.backlogged -= 1;
            if !self.is_live(queue) {
                self.disown(queue);
            }
        }
    }

    pub(crate) fn recreate_peer(&mut self) -> Outcome {
        let lost = self.regions.iter_mut().map(|region| region.lose_waiting()).sum();
        // At rest every queue with a head has an owner, so it is live or claimed.
        for server in self.server_ids() {
            while let Some(queue) = self[server].claimed.pop() {
                self[queue].next = self[queue].end;
                self.disown(queue);
            }
            let live = self.live_queue(server);
            self[live].next = self[live].end;
            self[live].reading_since = self[live].end;
        }
        self.backlogged = 0;
        for region in self.region_ids() {
            let server = self.host(region);
            self.close(region, None);
            self.open(region, server);
            self.confirm(region);
            let region = &mut self[region];
            region.pushed = region.barriers[region.barriers.len() - 1] - 1;
            region.asleep.clear();
            region.escape = None;
        }
        Outcome::Recreated { lost }
    }
}
