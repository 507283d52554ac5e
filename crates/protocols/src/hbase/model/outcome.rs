//! What a step did, or why it cannot happen.

use faultscope_engine::Set;

use super::checker::{Decision, Hold};
use super::step::{RegionId, ServerId, Step};
use super::wal::Entry;

pub enum Outcome {
    /// The state after the step says all.
    Done,
    Closed {
        from: ServerId,
        flushed: bool,
    },
    Stopped {
        regions: Set<RegionId>,
    },
    Opened {
        replayed: Option<u64>,
    },
    Confirmed {
        new_barrier: bool,
    },
    Shipped {
        entry: Entry,
        reader: ServerId,
        decision: Decision,
        pushed_before: u64,
    },
    Filtered {
        entry: Entry,
        reader: ServerId,
    },
    Recreated {
        lost: u32,
    },
}

#[derive(Clone, Copy)]
pub enum Refusal {
    NotOpen(RegionId),
    NothingToFlush,
    AlreadyThere,
    StillOpening(RegionId),
    NotAtRest(Step),
    NoBacklog,
    HasServer,
    OtherTarget(ServerId),
    NotOpening,
    NoSuchQueue,
    Drained,
    Owned(ServerId),
    Unowned,
    /// An error in the check would change nothing.
    PassesAnyway,
    Held(Entry, Hold),
}
