use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use super::step::MOST;
use super::strays::Strays;
use super::{MessageId, Part, Receipt, ReplicasetId, RowId, Ruling};
use faultscope_engine::{Set, Tone};

/// Each status by its number, after "no record" and before "down".
pub const STATUSES: [(&str, Tone); 7] = [
    ("no record", Tone::Muted),
    ("active", Tone::Good),
    ("sending", Tone::Accent),
    ("receiving", Tone::Hue(1)),
    ("sent", Tone::Hue(2)),
    ("garbage", Tone::Hue(5)),
    ("down", Tone::Warn),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Active = 1,
    Sending,
    Receiving,
    Sent,
    Garbage,
}

impl Status {
    pub fn name(self) -> &'static str {
        STATUSES[self as usize].0
    }

    pub fn tone(self) -> Tone {
        STATUSES[self as usize].1
    }
}

/// The report calls it the bucket's version, and so does the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Generation(pub u16);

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

#[derive(Clone, Copy)]
pub enum Decision {
    Recovery(Ruling),
    Receipt(Receipt),
}

pub struct State {
    pub replicasets: u8,
    storages: [Storage; MOST],
    pub strays: Strays,
    /// The rows that clients believe the bucket has.
    pub expected: Rows,
    /// How many transfers were started, by FROM and TO.
    pub(super) sends: [[u16; MOST]; MOST],
    /// The latest recovery, refusal or stray arrival. Only the page reads it.
    pub decision: Option<Decision>,
}

faultscope_engine::clone_in_place!(State { replicasets, storages, strays, expected, sends, decision });

impl State {
    pub fn new(replicasets: u8, expected: Rows) -> State {
        let mut storages = [Storage::default(); MOST];
        storages[0].rows = expected;
        storages[0].record = Some(Record { status: Status::Active, destination: None, generation: Generation(0) });
        State { replicasets, storages, strays: Strays::default(), expected, sends: Default::default(), decision: None }
    }

    #[inline(always)]
    pub fn ids(&self) -> impl Iterator<Item = ReplicasetId> + use<> {
        (0..self.replicasets).map(ReplicasetId)
    }

    #[inline(always)]
    pub fn storages(&self) -> &[Storage] {
        &self.storages[..self.replicasets.into()]
    }

    /// The lowest-numbered replicaset that passes `test`.
    #[inline(always)]
    pub fn find(&self, test: impl Fn(&Storage) -> bool) -> Option<ReplicasetId> {
        self.storages().iter().position(test).map(|index| ReplicasetId(index as u8))
    }

    pub fn owners(&self) -> Set {
        Set::of(self.storages.map(|storage| storage.is(Status::Active)))
    }

    pub fn awaited(&self, from: ReplicasetId) -> Option<Message> {
        self[from].awaited.map(|id| Message { id, generation: self[from].generation() })
    }

    /// Counts a new transfer, and names its first message.
    pub fn number_transfer(&mut self, from: ReplicasetId, to: ReplicasetId, part: Part) -> MessageId {
        let sends = &mut self.sends[usize::from(from.0)][usize::from(to.0)];
        *sends += 1;
        MessageId::new(from, to, *sends, part)
    }

    /// The stray of the earliest transfer between the two.
    pub fn oldest_stray(&self, from: ReplicasetId, to: ReplicasetId) -> Option<MessageId> {
        let next = self.strays.first_from(MessageId::new(from, to, 0, Part::Empty))?.id;
        ((next.from(), next.to()) == (from, to)).then_some(next)
    }
}

impl Index<ReplicasetId> for State {
    type Output = Storage;

    #[inline(always)]
    fn index(&self, id: ReplicasetId) -> &Storage {
        &self.storages[usize::from(id.0)]
    }
}

impl IndexMut<ReplicasetId> for State {
    #[inline(always)]
    fn index_mut(&mut self, id: ReplicasetId) -> &mut Storage {
        &mut self.storages[usize::from(id.0)]
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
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
        let noun = ["no rows", "row ", "rows "][self.0.count_ones().min(2) as usize];
        write!(f, "{noun}{}", faultscope_engine::words::listed(self.iter()))
    }
}
