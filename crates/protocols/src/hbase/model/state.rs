use std::ops::{Index, IndexMut};

use faultscope_engine::clone_in_place;

use super::region::{MinHeap, Phase, Region};
use super::step::{QueueId, RegionId, ServerId};
use super::wal::{Address, Entry, EntryKind, Queue, Server};

pub struct State {
    pub regions: Vec<Region>,
    pub servers: Vec<Server>,
    /// How many queues have a head.
    pub backlogged: usize,
    /// How many crashes struck a server that hosted no region. It is kept for the remarks, and decides nothing.
    pub idle_crashes: u32,
    /// Queues with a head and no owner. Only the first is sure to be one still.
    pub(crate) orphans: MinHeap<QueueId>,
    /// Queues with a head and an owner, less those asleep on a region. Only the first is sure to be one still.
    pub(crate) awake: MinHeap<QueueId>,
}
clone_in_place!(State { regions, servers, backlogged, idle_crashes, orphans, awake });

impl State {
    /// Each region has opened at `barrier`, and its `open` marker has been shipped.
    pub(crate) fn new(regions: u8, servers: u8, barrier: u64) -> State {
        let server = |id| Server { wal: Vec::new(), queues: vec![Queue::new(0, id)], claimed: Vec::new(), crashes: 0 };
        let mut state = State {
            regions: (0..regions).map(|region| Region::new(ServerId(region % servers), barrier)).collect(),
            servers: (0..servers).map(ServerId).map(server).collect(),
            backlogged: 0,
            idle_crashes: 0,
            orphans: MinHeap::new(),
            awake: MinHeap::new(),
        };
        for region in state.region_ids() {
            let queue = state.live_queue(state.host(region));
            state.append(queue, region, EntryKind::Open, 0);
            state[queue].next += 1;
        }
        state
    }

    /// Gives the region's next id to a new entry at the end of a live queue.
    #[inline]
    pub(crate) fn append(&mut self, queue: QueueId, region: RegionId, kind: EntryKind, follows: u32) {
        self[region].seq += 1;
        let (id, index) = (self[region].seq, self[queue].end);
        let forgotten = kind == EntryKind::PutFromPeer;
        self[queue.server()].wal.push(Entry { id, region, kind, dropped: false, forgotten, follows });
        self[region].written.push(Address { queue, index, id });
        self[queue].end += 1;
    }

    pub fn region_ids(&self) -> impl Iterator<Item = RegionId> + use<> {
        (0..self.regions.len() as u8).map(RegionId)
    }

    pub fn server_ids(&self) -> impl Iterator<Item = ServerId> + use<> {
        (0..self.servers.len() as u8).map(ServerId)
    }

    /// In settle order.
    pub fn queue_ids(&self) -> impl Iterator<Item = QueueId> {
        self.server_ids().flat_map(|server| (0..self[server].queues.len()).map(move |n| QueueId::new(server, n)))
    }

    /// The server of a region that has one.
    #[inline]
    pub fn host(&self, region: RegionId) -> ServerId {
        self[region].phase.server().expect("the step needs a hosted region")
    }

    /// The servers on which a region could open now.
    pub fn openable_on(&self, region: RegionId) -> impl Iterator<Item = ServerId> {
        self.server_ids().filter(move |&server| match self[region].phase {
            Phase::Closed(target) => target.is_none_or(|target| target == server),
            phase => phase == Phase::AbnormallyClosed,
        })
    }

    #[inline]
    pub fn queue(&self, id: QueueId) -> Option<&Queue> {
        self[id.server()].queues.get(id.incarnation())
    }

    #[inline]
    pub fn live_queue(&self, server: ServerId) -> QueueId {
        QueueId::new(server, self[server].queues.len() - 1)
    }

    #[inline]
    pub fn is_live(&self, id: QueueId) -> bool {
        id == self.live_queue(id.server())
    }

    pub fn wal(&self, id: QueueId) -> &[Entry] {
        &self[id.server()].wal[self[id].start as usize..self[id].end as usize]
    }

    /// The head and the entries behind it.
    #[inline]
    pub fn unshipped(&self, id: QueueId) -> &[Entry] {
        &self[id.server()].wal[self[id].next as usize..self[id].end as usize]
    }

    /// The entry at this index among those of the queue's server.
    pub fn address(&self, queue: QueueId, index: u32) -> Address {
        Address { queue, index, id: self[queue.server()].wal[index as usize].id }
    }

    /// Whether its reader has yet to get past it.
    #[inline]
    pub fn is_waiting(&self, address: Address) -> bool {
        address.index >= self[address.queue].next
    }

    pub fn is_head(&self, address: Address) -> bool {
        address.index == self[address.queue].next
    }

    pub fn is_shipped(&self, address: Address) -> bool {
        !self.is_waiting(address) && !self[address].dropped && self.counts(address)
    }

    /// Whether shipping it raises `pushed`.
    pub fn counts(&self, address: Address) -> bool {
        self[address].kind != EntryKind::PutFromPeer
    }

    /// A figure, summed over the regions.
    pub fn total(&self, each: impl Fn(&Region) -> u64) -> u64 {
        self.regions.iter().map(each).sum()
    }
}

macro_rules! index_state {
    ($id:ident: $Id:ty => $Item:ty, $($path:tt)+) => {
        impl Index<$Id> for State {
            type Output = $Item;

            #[inline(always)]
            fn index(&self, $id: $Id) -> &$Item {
                &self.$($path)+
            }
        }

        impl IndexMut<$Id> for State {
            #[inline(always)]
            fn index_mut(&mut self, $id: $Id) -> &mut $Item {
                &mut self.$($path)+
            }
        }
    };
}
index_state!(id: RegionId => Region, regions[usize::from(id.0)]);
index_state!(id: ServerId => Server, servers[usize::from(id.0)]);
index_state!(id: QueueId => Queue, servers[usize::from(id.server().0)].queues[id.incarnation()]);
index_state!(at: Address => Entry, servers[usize::from(at.queue.server().0)].wal[at.index as usize]);
