//! What a step did, or why it cannot happen.

use super::decision::{Receipt, Ruling};
use super::ids::{MessageId, ReplicasetId, RowId};
use super::record::Rows;

/// A crash names this many of the messages that it drops, and counts the rest.
const NAMED_DROPS: usize = 12;

/// What a crash or a restore did to a replicaset's messages.
#[derive(Default)]
pub struct Disconnection {
    pub strayed: Option<MessageId>,
    pub dropped: u32,
    pub named: [Option<MessageId>; NAMED_DROPS],
}

pub enum Outcome {
    /// The state after the step says all.
    Done,
    Lost {
        awaited: bool,
    },
    Disconnected(Disconnection),
    Received(Receipt),
    Recovered(Ruling),
    Collected(Rows),
}

#[derive(Clone, Copy)]
pub enum Refusal {
    Down(ReplicasetId),
    Up(ReplicasetId),
    NotActive(ReplicasetId),
    /// The rebalancer waits for this replicaset.
    NotCalm(ReplicasetId),
    HasRow(ReplicasetId, RowId),
    LacksRow(ReplicasetId, RowId),
    NoMessage(MessageId),
    Stray(MessageId),
    Awaited(MessageId),
    Transferring(MessageId),
    NothingToRecover(ReplicasetId),
    Waits(Ruling),
    NothingToCollect(ReplicasetId),
    Kept(ReplicasetId),
    NotKept(ReplicasetId),
    NotSent(ReplicasetId),
}
