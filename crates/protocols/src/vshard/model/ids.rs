//! The names of replicasets, rows and messages.

use std::fmt::{self, Display};

/// The most replicasets, and the most row names.
pub const MOST: usize = 5;
pub const REPLICASETS: [&str; MOST] = ["rs1", "rs2", "rs3", "rs4", "rs5"];
pub const ROWS: [&str; MOST] = ["a", "b", "c", "d", "e"];
/// The [`Part::code`] of row `a`.
const FIRST_ROW: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReplicasetId(pub u8);

impl ReplicasetId {
    /// It owns the bucket at the start.
    pub const FIRST: ReplicasetId = ReplicasetId(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowId(pub u8);

/// What one `bucket_recv` call carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Empty,
    Last,
    Row(RowId),
}

impl Part {
    /// Below 7.
    #[inline(always)]
    pub fn code(self) -> u8 {
        match self {
            Part::Empty => 0,
            Part::Last => 1,
            Part::Row(row) => FIRST_ROW + row.0,
        }
    }

    #[inline(always)]
    fn of_code(code: u8) -> Part {
        match code {
            0 => Part::Empty,
            1 => Part::Last,
            _ => Part::Row(RowId(code - FIRST_ROW)),
        }
    }
}

/// `FROM-TO.N.PART`. It is packed, since a search stores a step for every state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageId {
    unnumbered: u8,
    number: [u8; 4],
}

impl MessageId {
    #[inline(always)]
    pub fn new(from: ReplicasetId, to: ReplicasetId, number: u32, part: Part) -> MessageId {
        MessageId { unnumbered: (from.0 * MOST as u8 + to.0) << 3 | part.code(), number: number.to_le_bytes() }
    }

    #[inline(always)]
    pub fn from(self) -> ReplicasetId {
        ReplicasetId((self.unnumbered >> 3) / MOST as u8)
    }

    #[inline(always)]
    pub fn to(self) -> ReplicasetId {
        ReplicasetId((self.unnumbered >> 3) % MOST as u8)
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        u32::from_le_bytes(self.number)
    }

    #[inline(always)]
    pub fn part(self) -> Part {
        Part::of_code(self.unnumbered & 7)
    }

    /// FROM, TO and PART as one byte, below 200.
    #[inline(always)]
    pub fn unnumbered(self) -> u8 {
        self.unnumbered
    }

    /// Orders by FROM, TO, then N. A transfer has one message at a time, so no two that exist share a rank.
    #[inline(always)]
    pub fn rank(self) -> u64 {
        u64::from(self.unnumbered >> 3) << 32 | u64::from(self.number())
    }
}

impl Display for ReplicasetId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(REPLICASETS[self.index()])
    }
}

impl Display for RowId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(ROWS[usize::from(self.0)])
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Part::Empty => f.write_str("empty"),
            Part::Last => f.write_str("last"),
            Part::Row(row) => row.fmt(f),
        }
    }
}

impl Display for MessageId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}.{}.{}", self.from(), self.to(), self.number(), self.part())
    }
}
