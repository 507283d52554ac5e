//! A read, and the check that is made for it.

use std::fmt::{self, Display};

use super::step::{CheckLine, ConsumerId};

/// An `OpReadEntry` in memory, named after the first read that used it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectId(pub u32);

/// One use of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Parked in `waitingReadOp`.
    Waiting,
    Reading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Op {
    pub object: ObjectId,
    pub id: OpId,
    pub position: u32,
    /// `None` once that consumer has disconnected.
    pub consumer: Option<ConsumerId>,
    pub phase: Phase,
}

/// A call of `checkForNewEntries`, and the op that it was made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Check {
    pub object: ObjectId,
    pub id: OpId,
    /// Only `copy-position` uses this.
    pub position: u32,
}

#[derive(Clone, Copy)]
pub struct Running {
    pub check: Check,
    pub next: CheckLine,
}

impl Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "op{}", self.0)
    }
}

impl Display for OpId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "id {}", self.0)
    }
}

impl Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.object, self.id)
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.object, self.id)
    }
}
