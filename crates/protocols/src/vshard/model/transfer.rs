//! `bucket_send`: the sender's side of a transfer, and what the network does to its calls.

use super::decision::{Decision, Receipt};
use super::ids::{MessageId, Part, ReplicasetId};
use super::outcome::Disconnection;
use super::record::Status::{Sending, Sent};
use super::record::{Generation, Message, Record, Rows};
use super::setup::{Fix, Vshard};
use super::state::State;

impl Vshard {
    #[inline]
    pub(super) fn send(&self, state: &mut State, from: ReplicasetId, to: ReplicasetId) {
        let generation = Generation(state[from].generation().0 + u16::from(self.has(Fix::Versions)));
        state[from].record = Some(Record { status: Sending, destination: Some(to), generation });
        state.decision = None;
        let part = state[from].rows.lowest().map_or(Part::Empty, Part::Row);
        state[from].awaited = Some(state.number_transfer(from, to, part));
    }

    #[inline]
    pub(super) fn deliver(&self, state: &mut State, id: MessageId) -> Receipt {
        let (from, to) = (id.from(), id.to());
        let message = Message { id, generation: state[from].generation() };
        let receipt = self.receive(&mut state[to], message, false);
        let sender = &mut state[from];
        sender.awaited = None;
        let next = match id.part() {
            _ if receipt.rejection.is_some() => {
                state.decision = Some(Decision::Receipt(receipt));
                return receipt;
            }
            Part::Last => {
                sender.set_status(Sent);
                return receipt;
            }
            Part::Row(row) => sender.rows.without(Rows::first(row.0 + 1)).lowest().map_or(Part::Last, Part::Row),
            Part::Empty => Part::Last,
        };
        if next == Part::Last && self.has(Fix::SentFirst) {
            sender.set_status(Sent);
        }
        sender.awaited = Some(MessageId::new(from, to, id.number(), next));
        receipt
    }
}

/// The sender stops waiting, but its message lives on.
#[inline]
pub(super) fn abandon_call(state: &mut State, from: ReplicasetId) {
    if let Some(message) = state.awaited(from) {
        state[from].awaited = None;
        state.strays.insert(message);
    }
}

/// Returns whether its sender was waiting for it.
pub(super) fn drop_message(state: &mut State, id: MessageId) -> bool {
    let awaited = state[id.from()].awaited.take_if(|awaited| *awaited == id).is_some();
    if !awaited {
        state.strays.remove(id);
    }
    awaited
}

/// Ends every connection of a replicaset whose process stops.
pub(super) fn disconnect(state: &mut State, rs: ReplicasetId) -> Disconnection {
    let mut disconnection = Disconnection { strayed: state[rs].awaited, ..Disconnection::default() };
    abandon_call(state, rs);
    for from in state.ids() {
        while let Some(id) = state[from].awaited.filter(|id| id.to() == rs).or_else(|| state.oldest_stray(from, rs)) {
            drop_message(state, id);
            if let Some(slot) = disconnection.named.get_mut(disconnection.dropped as usize) {
                *slot = Some(id);
            }
            disconnection.dropped += 1;
        }
    }
    disconnection
}
