//! A server's write-ahead logs, and the queues that read them.

use std::fmt::{self, Display};

use faultscope_engine::clone_in_place;

use super::step::{QueueId, RegionId, ServerId};

pub struct Server {
    /// The WALs of all its incarnations, end to end.
    pub wal: Vec<Entry>,
    /// One for each incarnation. The last is live.
    pub queues: Vec<Queue>,
    /// The queues that it has claimed since it started.
    pub claimed: Vec<QueueId>,
    pub crashes: u32,
}
clone_in_place!(Server { wal, queues, claimed, crashes });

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
    /// Re-creating the peer took it out of the backlog. It was never shipped.
    pub dropped: bool,
    /// Its reader does not remember it as the last that it shipped.
    pub(crate) forgotten: bool,
    /// How far back the entry of the same region and the id just below lies in its WAL, if it is the region's
    /// previous one there; else 0. A reader that shipped that one has `last = id - 1` for this.
    pub(crate) follows: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum EntryKind {
    Put,
    Open,
    StartFlush,
    CommitFlush,
    Close,
    /// A put that was replicated from the peer. The reader filters it out, with no check, and does not count it.
    PutFromPeer,
}

/// Where an entry lies. Of one region's entries, the least is the first in settle order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub queue: QueueId,
    /// Among all the entries of the queue's server.
    pub index: u32,
    pub id: u64,
}

impl Queue {
    /// A live queue whose WAL begins at this index.
    pub(crate) fn new(start: u32, owner: ServerId) -> Queue {
        Queue { start, next: start, end: start, owner: Some(owner), reading_since: start }
    }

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

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.region, self.id)
    }
}
