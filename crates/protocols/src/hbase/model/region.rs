//! A region: its ids, its barriers, and what the peer has of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use faultscope_engine::clone_in_place;

use super::checker::Question;
use super::step::{QueueId, ServerId};
use super::wal::Address;

/// A heap that yields its least item first.
pub(crate) type MinHeap<T> = BinaryHeap<Reverse<T>>;

pub struct Region {
    pub phase: Phase,
    /// The last id handed out. It never falls, but recovery can hand it out again.
    pub seq: u64,
    /// The highest id that the store files and the `.seqid` file account for.
    pub floor: u64,
    /// The newest put that is only in a WAL.
    pub unflushed: Option<u64>,
    pub barriers: Vec<u64>,
    pub pushed: u64,
    /// All its entries, oldest first, and so in order of id.
    pub written: Vec<Address>,
    /// The index in `written` of the oldest put that is waiting.
    pub(crate) oldest_waiting: Option<u32>,
    pub puts: Puts,
    /// The ids of the puts that the peer has, in the order in which they came.
    pub received: Vec<u64>,
    /// The highest of those, or 0.
    pub newest_received: u64,
    /// The index in `received` of the last put that came right after a newer one.
    pub last_swap: Option<u32>,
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
    written,
    oldest_waiting,
    puts,
    received,
    newest_received,
    last_swap,
    escape,
    asleep
});

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Phase {
    Open(ServerId),
    Opening(ServerId),
    /// With the target of a move.
    Closed(Option<ServerId>),
    AbnormallyClosed,
}

/// The puts that the peer lacks.
#[derive(Clone, Copy, Default)]
pub struct Puts {
    pub waiting: u32,
    pub lost: u32,
    /// The highest id among the lost.
    pub newest_lost: u64,
}

/// How an entry got past a check that could have held it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Escape {
    /// The marker was shipped before its id became a barrier.
    Race { marker: u64 },
    /// It passed only because of a fix, when the region had this `pushed` and this many barriers.
    Fix { id: u64, pushed: u64, barriers: u32, opening: bool },
}

impl Region {
    /// It has opened at `barrier`, and has yet to write its marker.
    pub(crate) fn new(server: ServerId, barrier: u64) -> Region {
        Region {
            phase: Phase::Open(server),
            seq: barrier,
            floor: barrier - 1,
            unflushed: None,
            barriers: vec![barrier],
            pushed: barrier + 1,
            written: Vec::new(),
            oldest_waiting: None,
            puts: Puts::default(),
            received: Vec::new(),
            newest_received: 0,
            last_swap: None,
            escape: None,
            asleep: MinHeap::new(),
        }
    }

    #[inline]
    pub fn newest_barrier(&self) -> u64 {
        self.barriers[self.barriers.len() - 1]
    }

    pub fn is_barrier(&self, id: u64) -> bool {
        self.barriers.binary_search(&id).is_ok()
    }

    #[inline]
    pub fn newest_entry(&self) -> Address {
        self.written[self.written.len() - 1]
    }

    /// Its entries with these ids, oldest first.
    pub fn entries(&self, ids: Range<u64>) -> &[Address] {
        let below = |id| self.written.partition_point(|address| address.id < id);
        &self.written[below(ids.start)..below(ids.end)]
    }

    /// Its entries with this id: none for a hole, and several if recovery has handed it out again.
    pub fn uses(&self, id: u64) -> &[Address] {
        self.entries(id..id + 1)
    }

    /// How many puts it has taken.
    pub fn put_count(&self) -> u64 {
        self.received.len() as u64 + u64::from(self.puts.waiting + self.puts.lost)
    }

    #[inline]
    pub fn oldest_waiting_put(&self) -> Option<u64> {
        self.oldest_waiting.map(|index| self.written[index as usize].id)
    }

    /// The oldest waiting put, if the peer already has a newer one.
    #[inline]
    pub fn overtaken(&self) -> Option<u64> {
        self.oldest_waiting_put().filter(|&id| id < self.newest_received)
    }

    #[inline]
    pub fn is_out_of_order(&self) -> bool {
        self.last_swap.is_some() || self.overtaken().is_some()
    }

    /// What was asked about its last entry that passed only because of a fix.
    pub fn released(&self) -> Option<Question<'_>> {
        let Escape::Fix { id, pushed, barriers, opening } = self.escape? else { return None };
        Some(Question { barriers: &self.barriers[..barriers as usize], id, pushed, follows_last: false, opening })
    }

    /// Its newest entry is a put.
    pub(crate) fn add_put(&mut self) {
        self.unflushed = Some(self.seq);
        self.oldest_waiting.get_or_insert(self.written.len() as u32 - 1);
        self.puts.waiting += 1;
    }

    pub(crate) fn receive(&mut self, id: u64) {
        if self.received.last().is_some_and(|&last| last > id) {
            self.last_swap = Some(self.received.len() as u32);
        }
        self.received.push(id);
        self.newest_received = self.newest_received.max(id);
        self.puts.waiting -= 1;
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
}
