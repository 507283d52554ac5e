//! The whole cluster, and the network.

use std::ops::{Index, IndexMut};

use faultscope_engine::Set;

use super::decision::Decision;
use super::ids::{MOST, MessageId, Part, ReplicasetId};
use super::record::{Generation, Message, Record, Rows, Status, Storage};
use super::strays::Strays;

pub struct State {
    pub replicasets: u8,
    storages: [Storage; MOST],
    pub strays: Strays,
    /// The rows that clients believe the bucket has.
    pub expected: Rows,
    /// How many transfers were started, by FROM and TO.
    pub(super) sends: [[u16; MOST]; MOST],
    /// The latest recovery, refusal or stray arrival since the last `send` or repair. Only the page reads it.
    pub decision: Option<Decision>,
}

faultscope_engine::clone_in_place!(State { replicasets, storages, strays, expected, sends, decision });

impl State {
    pub fn new(replicasets: u8, expected: Rows) -> State {
        let mut storages = [Storage::default(); MOST];
        storages[ReplicasetId::FIRST.index()] = State::first_owner(expected);
        State { replicasets, storages, strays: Strays::default(), expected, sends: Default::default(), decision: None }
    }

    pub(super) fn first_owner(rows: Rows) -> Storage {
        let record = Some(Record { status: Status::Active, destination: None, generation: Generation(0) });
        Storage { rows, record, ..Storage::default() }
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
        let sends = &mut self.sends[from.index()][to.index()];
        *sends += 1;
        MessageId::new(from, to, (*sends).into(), part)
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
        &self.storages[id.index()]
    }
}

impl IndexMut<ReplicasetId> for State {
    #[inline(always)]
    fn index_mut(&mut self, id: ReplicasetId) -> &mut Storage {
        &mut self.storages[id.index()]
    }
}
