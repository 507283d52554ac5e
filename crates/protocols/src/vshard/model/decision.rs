//! What receiving and recovery decide, kept as data so that the page can tell it.

use super::ids::ReplicasetId;
use super::record::{Message, Record, Status};
use super::setup::Fix;

#[derive(Clone, Copy)]
pub enum Decision {
    Recovery(Ruling),
    Receipt(Receipt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    NotReceiving,
    OtherGeneration,
    DuplicateKey,
}

#[derive(Clone, Copy)]
pub struct Receipt {
    pub message: Message,
    pub stray: bool,
    /// The receiver's record as the message found it.
    pub found: Option<Record>,
    /// The message started a new `receiving` record.
    pub opened: bool,
    pub rejection: Option<Rejection>,
}

/// The line of the rules that decided a recovery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Down,
    Transferring,
    NoRecord,
    Newer,
    Older,
    OlderButActive,
    LetGo,
    Holds,
    Undecided,
    Tie,
}

#[derive(Clone, Copy)]
pub struct Ruling {
    pub asker: ReplicasetId,
    /// The asker's record before the verdict.
    pub record: Record,
    /// The record's destination, which is always asked first, and its answer.
    pub peer: ReplicasetId,
    pub peer_record: Option<Record>,
    /// The fix that made it ask everyone.
    pub scan: Option<Fix>,
    /// The replicaset whose answer decided, and that answer.
    pub witness: ReplicasetId,
    pub answer: Option<Record>,
    pub ground: Ground,
    /// `None` is to wait.
    pub verdict: Option<Status>,
}
