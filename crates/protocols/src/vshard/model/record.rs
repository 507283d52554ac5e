//! What one replicaset holds.

use std::fmt::{self, Display};

use faultscope_engine::limits::MAX_STEPS;
use faultscope_engine::words;
use strum::{IntoStaticStr, VariantArray};

use super::ids::{MOST, MessageId, ReplicasetId, RowId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    Active = 1,
    Sending,
    Receiving,
    Sent,
    Garbage,
}

/// The report calls it the bucket's version, and so does the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Generation(pub u16);

// A send takes a second step to undo, so 16 bits count the sends of any run, and of a search that starts from it.
const _: () = assert!(MAX_STEPS / 2 + 255 < u16::MAX as usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rows(pub(super) u8);

impl Rows {
    pub fn first(count: u8) -> Rows {
        Rows((1 << count) - 1)
    }

    pub fn has(self, row: RowId) -> bool {
        self.0 >> row.0 & 1 == 1
    }

    pub fn set(&mut self, row: RowId, present: bool) {
        self.0 = self.0 & !(1 << row.0) | u8::from(present) << row.0;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[must_use]
    pub fn without(self, other: Rows) -> Rows {
        Rows(self.0 & !other.0)
    }

    pub fn lowest(self) -> Option<RowId> {
        (!self.is_empty()).then(|| RowId(self.0.trailing_zeros() as u8))
    }

    pub fn iter(self) -> impl Iterator<Item = RowId> {
        (0..MOST as u8).map(RowId).filter(move |&row| self.has(row))
    }
}

/// A `_bucket` tuple.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub status: Status,
    /// The other end of the transfer, so the sender in a `receiving` record.
    pub destination: Option<ReplicasetId>,
    pub generation: Generation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message {
    pub id: MessageId,
    pub generation: Generation,
}

#[derive(Clone, Copy, Default)]
pub struct Storage {
    pub down: bool,
    /// None without a record.
    pub rows: Rows,
    pub record: Option<Record>,
    /// The call that it waits for. Its record keeps that call's destination and generation meanwhile.
    pub awaited: Option<MessageId>,
}

impl Storage {
    #[inline(always)]
    pub fn status(&self) -> Option<Status> {
        self.record.map(|record| record.status)
    }

    #[inline(always)]
    pub fn is(&self, status: Status) -> bool {
        self.status() == Some(status)
    }

    #[inline(always)]
    pub fn is_mid_transfer(&self) -> bool {
        matches!(self.status(), Some(Status::Sending | Status::Receiving))
    }

    #[inline(always)]
    pub fn generation(&self) -> Generation {
        self.record.map_or(Generation(0), |record| record.generation)
    }

    #[inline(always)]
    pub fn set_status(&mut self, status: Status) {
        let record = self.record.as_mut().expect("only a record has a status");
        record.status = status;
        if status == Status::Active {
            record.destination = None;
        }
    }
}

impl Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "v{}", self.0)
    }
}

/// `no rows`, `row a`, `rows a and b`.
impl Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = match self.0.count_ones() {
            0 => "no rows",
            1 => "row ",
            _ => "rows ",
        };
        write!(f, "{noun}{}", words::listed(self.iter()))
    }
}
