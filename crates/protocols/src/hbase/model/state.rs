use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use super::step::{MOST, QueueId, RegionId, ServerId};
use faultscope_engine::clone_in_place;

/// A heap that yields its least item first.
pub(crate) type MinHeap<T> = BinaryHeap<Reverse<T>>;

pub struct State {
    pub regions: Vec<Region>,
    pub servers: Vec<Server>,
    /// How many queues have a head.
    pub backlogged: usize,
    /// Queues with a head and no owner. Only the first is sure to be one still.
    pub(crate) orphans: MinHeap<QueueId>,
    /// Queues with a head and an owner, less those asleep on a region. Only the first is sure to be one still.
    pub(crate) awake: MinHeap<QueueId>,
}
clone_in_place!(State { regions, servers, backlogged, orphans, awake });

pub struct Region {
    pub phase: Phase,
    /// The last id handed out.
    pub seq: u64,
    /// The highest id that the store files and the `.seqid` file account for.
    pub floor: u64,
    /// The newest put that is only in a WAL.
    pub unflushed: Option<u64>,
    pub barriers: Vec<u64>,
    pub pushed: u64,
    /// Every put, by rising id.
    pub puts: Vec<(u64, Fate)>,
    /// The index in `puts` of the oldest that is waiting, or their number.
    pub oldest_waiting: usize,
    /// How many puts are waiting, received and lost.
    pub tally: [u32; 3],
    /// The highest id that the peer has received.
    pub newest_received: u64,
    /// The peer received a put after a newer one.
    pub reordered: bool,
    /// The newest one. It is kept for the reasons, and decides nothing.
    pub(crate) escape: Option<Escape>,
    /// Queues whose head was refused, by the `pushed` that it needs. Only a rise in `pushed` can release one.
    pub(crate) asleep: MinHeap<(u64, QueueId)>,
}
clone_in_place!(Region {
    phase,
    seq,
    floor,
    unflushed,
    barriers,
    pushed,
    puts,
    oldest_waiting,
    tally,
    newest_received,
    reordered,
    escape,
    asleep
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Open(ServerId),
    Opening(ServerId),
    /// With the target of a move.
    Closed(Option<ServerId>),
    AbnormallyClosed,
}

/// How an entry got past a check that could have held it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Escape {
    /// The marker was shipped before its id became a barrier.
    Race { marker: u64 },
    /// It passed only because of a fix, when the region had this `pushed` and this many barriers.
    Fix { id: u64, pushed: u64, barriers: u32, opening: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Waiting,
    /// With its turn among the region's puts at the peer, from 0.
    Received(u32),
    Lost,
}

pub struct Server {
    /// The WALs of all its incarnations, end to end.
    pub wal: Vec<Entry>,
    /// For each region, one past the index of its newest entry in the live WAL, or 0.
    pub(crate) newest: [u32; MOST],
    /// One for each incarnation. The last is live.
    pub queues: Vec<Queue>,
    /// The queues that it has claimed since it started.
    pub(crate) claimed: Vec<QueueId>,
}
clone_in_place!(Server { wal, newest, queues, claimed });

/// Its WAL is `start..end` of its server's entries, and its head is the one at `next`.
#[derive(Clone, Copy)]
pub struct Queue {
    pub start: u32,
    pub next: u32,
    pub end: u32,
    pub owner: Option<ServerId>,
    /// Its reader has been running since the entry at this index. What it shipped before is forgotten.
    pub reading_since: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub id: u64,
    pub region: RegionId,
    pub kind: EntryKind,
    /// How far back the entry of the same region and the id just below lies in its WAL, if it is the region's
    /// previous one there; else 0. A reader that shipped that one has `last = id - 1` for this.
    pub(crate) follows: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    Put,
    Open,
    StartFlush,
    CommitFlush,
    Close,
}

impl State {
    /// Each region is open, and its `open` marker has been shipped.
    pub(crate) fn new(regions: u8, servers: u8) -> State {
        let host = |region: u8| ServerId(region % servers);
        let server = |server: ServerId| {
            let hosted = (0..regions).filter(|&region| host(region) == server).map(RegionId);
            let wal: Vec<_> = hosted.map(|region| Entry { id: 3, region, kind: EntryKind::Open, follows: 0 }).collect();
            let end = wal.len() as u32;
            let queues = vec![Queue { start: 0, next: end, end, owner: Some(server), reading_since: 0 }];
            let mut newest = [0; MOST];
            for (count, entry) in (1..).zip(&wal) {
                newest[usize::from(entry.region.0)] = count;
            }
            Server { wal, newest, queues, claimed: Vec::new() }
        };
        State {
            regions: (0..regions).map(|region| Region::new(host(region))).collect(),
            servers: (0..servers).map(ServerId).map(server).collect(),
            backlogged: 0,
            orphans: MinHeap::new(),
            awake: MinHeap::new(),
        }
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

    #[inline]
    pub fn head(&self, id: QueueId) -> Option<Entry> {
        self.unshipped(id).first().copied()
    }
}

impl Region {
    fn new(server: ServerId) -> Region {
        Region {
            phase: Phase::Open(server),
            seq: 3,
            floor: 1,
            unflushed: None,
            barriers: vec![2],
            pushed: 3,
            puts: Vec::new(),
            oldest_waiting: 0,
            tally: [0; 3],
            newest_received: 0,
            reordered: false,
            escape: None,
            asleep: MinHeap::new(),
        }
    }

    pub fn waiting(&self) -> u64 {
        self.tally[0].into()
    }

    pub fn received(&self) -> u64 {
        self.tally[1].into()
    }

    pub fn lost(&self) -> u64 {
        self.tally[2].into()
    }

    /// The ids of the puts that the peer has, in the order in which they came.
    pub fn received_ids(&self) -> Vec<u64> {
        let mut ids = vec![0; self.received() as usize];
        for &(id, fate) in &self.puts {
            if let Fate::Received(turn) = fate {
                ids[turn as usize] = id;
            }
        }
        ids
    }

    pub fn fate(&self, put: u64) -> Option<Fate> {
        self.puts.binary_search_by_key(&put, |put| put.0).ok().map(|index| self.puts[index].1)
    }

    pub fn ids_with(&self, wanted: Fate) -> impl DoubleEndedIterator<Item = u64> {
        self.puts.iter().filter(move |put| put.1 == wanted).map(|put| put.0)
    }

    /// The oldest waiting put, if the peer already has a newer one.
    #[inline]
    pub fn overtaken(&self) -> Option<u64> {
        self.puts.get(self.oldest_waiting).map(|put| put.0).filter(|&id| id < self.newest_received)
    }

    pub(crate) fn add_put(&mut self) {
        self.unflushed = Some(self.seq);
        self.puts.push((self.seq, Fate::Waiting));
        self.tally[0] += 1;
    }

    pub(crate) fn receive(&mut self, id: u64) {
        let index = self.puts.partition_point(|put| put.0 < id);
        self.puts[index].1 = Fate::Received(self.tally[1]);
        self.tally[0] -= 1;
        self.tally[1] += 1;
        self.reordered |= id < self.newest_received;
        self.newest_received = self.newest_received.max(id);
        while self.puts.get(self.oldest_waiting).is_some_and(|put| put.1 != Fate::Waiting) {
            self.oldest_waiting += 1;
        }
    }

    /// Returns how many puts were waiting.
    pub(crate) fn lose_waiting(&mut self) -> u32 {
        for put in self.puts[self.oldest_waiting..].iter_mut().filter(|put| put.1 == Fate::Waiting) {
            put.1 = Fate::Lost;
        }
        self.oldest_waiting = self.puts.len();
        self.tally[2] += self.tally[0];
        std::mem::take(&mut self.tally[0])
    }
}

impl Phase {
    #[inline]
    pub fn server(self) -> Option<ServerId> {
        match self {
            Phase::Open(server) | Phase::Opening(server) => Some(server),
            Phase::Closed(_) | Phase::AbnormallyClosed => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Phase::Open(_) => "OPEN",
            Phase::Opening(_) => "OPENING",
            Phase::Closed(_) => "CLOSED",
            Phase::AbnormallyClosed => "ABNORMALLY_CLOSED",
        }
    }
}

impl Queue {
    #[inline]
    pub fn has_head(&self) -> bool {
        self.next < self.end
    }

    /// The number of entries passed.
    pub fn position(&self) -> usize {
        (self.next - self.start) as usize
    }

    /// Whether its reader, on reaching the entry at `index`, will just have shipped the id below for that region.
    #[inline(always)]
    pub(crate) fn follows_last(&self, index: u32, entry: &Entry) -> bool {
        entry.follows > 0 && index - entry.follows >= self.reading_since.max(self.start)
    }
}

impl EntryKind {
    pub fn name(self) -> &'static str {
        match self {
            EntryKind::Put => "put",
            EntryKind::Open => "open",
            EntryKind::StartFlush => "start-flush",
            EntryKind::CommitFlush => "commit-flush",
            EntryKind::Close => "close",
        }
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.region, self.id)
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
