//! The decisions that steps make, kept as data so that the page can tell them.

use faultscope_engine::Set;

use super::op::{Check, Op, OpId};
use super::setup::Lock;
use super::step::{CheckLine, ConsumerId};

#[derive(Clone, Copy)]
pub enum Outcome {
    /// The state after the step says all.
    Done,
    Switched(Switch),
    Published {
        woken: u32,
    },
    Created {
        reused: bool,
    },
    /// A line of this check ran.
    Ran(Check),
    Notified {
        woke: bool,
    },
    Delivered(Delivery),
    Discarded,
}

/// What a change of active consumer did.
#[derive(Clone, Copy, Default)]
pub struct Switch {
    /// The lines of a check that ran while the cancel waited for the lock.
    pub waited_for: Set<CheckLine>,
    pub cancelled: Option<Ending>,
    /// The subscription took the cursor out of the queue, as its last consumer left.
    pub unqueued: bool,
    pub rewound: bool,
}

/// The latest decision of each kind. It only labels a state: no rule reads it.
#[derive(Clone, Copy, Default)]
pub struct Recent {
    pub ending: Option<Ending>,
    pub enqueue: Option<Enqueue>,
    pub claim: Option<Claim>,
    pub progress: Option<Progress>,
    /// The ids of the check and of the op in the latest stale claim.
    pub mix_up: Option<(OpId, OpId)>,
    /// The latest delivery that repeated an entry.
    pub repeat: Option<Delivery>,
    /// The end of the entries that have been sent, whatever rewinds came since.
    pub sent: u32,
    /// The latest delivery, if a rewind made it send entries again. Its `fresh` is where the new ones begin.
    pub resent: Option<Delivery>,
    pub near_miss: Option<NearMiss>,
}

/// Why the latest change of consumers left nothing in the queue, or what has wiped that out since.
#[derive(Clone, Copy, PartialEq)]
pub enum NearMiss {
    Standby,
    NothingParked,
    LastToLeave,
    Drained,
}

/// How far the latest check to fire has got. A line that has not run is `None`.
#[derive(Clone, Copy)]
pub struct Progress {
    pub id: OpId,
    pub first_look_found: bool,
    pub added: Option<bool>,
    pub second_look_found: Option<bool>,
    pub claim: Option<ClaimResult>,
    pub intrusion: Option<Intrusion>,
}

/// The first thing that another thread did while a check ran.
#[derive(Clone, Copy)]
pub struct Intrusion {
    pub by: Intruder,
    /// `None` if the lock made it wait for the check's end.
    pub before: Option<CheckLine>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Intruder {
    Publish,
    Cancel,
}

/// How an op left `waitingReadOp`, and what stayed behind.
#[derive(Clone, Copy)]
pub struct Ending {
    pub id: OpId,
    pub by: EndedBy,
    /// The length of `waitingCursors` just before.
    pub queued: u32,
    pub removed: bool,
    /// The subscription then took the cursor out of the queue, as its last consumer left.
    pub unqueued: bool,
    pub check: CheckFate,
}

#[derive(Clone, Copy, PartialEq)]
pub enum EndedBy {
    Cancel,
    Claim,
    Notify,
}

/// What became of an op's own check when its wait ended.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckFate {
    Finished,
    Dropped,
    Scheduled,
    Running,
}

#[derive(Clone, Copy)]
pub struct Enqueue {
    pub id: OpId,
    pub stale: bool,
    /// The length of `waitingCursors` just before.
    pub queued: u32,
    pub added: bool,
}

/// A compare-and-set on `waitingReadOp`.
#[derive(Clone, Copy)]
pub struct Claim {
    pub check: Check,
    pub found: Option<Op>,
    pub result: ClaimResult,
    /// It took the cursor out of `waitingCursors`.
    pub removed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClaimResult {
    Won,
    /// It won an op that was recycled after the check was made.
    WonStale,
    NothingParked,
    OtherObject,
    OtherId,
}

impl ClaimResult {
    #[inline]
    pub fn won(self) -> bool {
        matches!(self, ClaimResult::Won | ClaimResult::WonStale)
    }
}

/// Entries `first..end` went to a consumer. Those below `fresh` had been sent already.
#[derive(Clone, Copy)]
pub struct Delivery {
    pub to: ConsumerId,
    pub first: u32,
    pub fresh: u32,
    pub end: u32,
}

#[derive(Clone, Copy)]
pub enum Refusal {
    AlreadyConnected(ConsumerId),
    NotConnected(ConsumerId),
    NobodyActive,
    NothingToAck,
    OthersRead,
    ReadPending,
    Locked(Lock),
    NoCheck,
    OtherLineFirst(CheckLine),
    NoNotification,
    NotReading,
    NotifyFirst,
}
