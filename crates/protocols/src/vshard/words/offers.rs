//! The steps worth listing.

use faultscope_engine::{Offer, words};

use crate::vshard::model::ids::{ReplicasetId, RowId};
use crate::vshard::model::record::Status;
use crate::vshard::model::setup::Vshard;
use crate::vshard::model::state::State;
use crate::vshard::model::step::Step;

const OFFERED_STRAYS: usize = 12;

pub fn all(rules: &Vshard, state: &State) -> Vec<Offer> {
    let mut steps = Vec::new();
    for rs in state.ids().filter(|&rs| state[rs].is(Status::Active)) {
        steps.extend(state.ids().filter(|&to| to != rs).map(|to| Step::Send(rs, to)));
        steps.extend((0..rules.row_names).map(|row| edit(state, RowId(row), rs)));
    }
    for id in state.ids().filter_map(|rs| state[rs].awaited) {
        steps.extend([Step::Deliver(id), Step::Timeout(id), Step::Lose(id)]);
    }
    for stray in state.strays.iter().take(OFFERED_STRAYS) {
        steps.extend([Step::Arrive(stray.id), Step::Lose(stray.id)]);
    }
    steps.extend(state.ids().filter_map(|rs| chore(rules, state, rs)));
    steps.extend(state.ids().map(|rs| if state[rs].down { Step::Restart(rs) } else { Step::Crash(rs) }));
    steps.extend(state.ids().flat_map(|rs| repairs(state, rs)));
    steps.into_iter().map(Step::offer).collect()
}

/// The one step that the record of `rs` is waiting for, whether or not it can happen now.
pub fn chore(rules: &Vshard, state: &State, rs: ReplicasetId) -> Option<Step> {
    match state[rs].status()? {
        Status::Active => None,
        Status::Sending | Status::Receiving => Some(Step::Recover(rs)),
        _ if rules.is_kept(&state[rs]) => Some(Step::Expire(rs)),
        Status::Sent | Status::Garbage => Some(Step::Gc(rs)),
    }
}

/// Deletes the row if `rs` has it, and otherwise writes it.
pub fn edit(state: &State, row: RowId, rs: ReplicasetId) -> Step {
    if state[rs].rows.has(row) { Step::Delete(row, rs) } else { Step::Write(row, rs) }
}

/// What an operator might do by hand that would change who owns the bucket.
pub fn repairs(state: &State, rs: ReplicasetId) -> impl Iterator<Item = Step> {
    let storage = &state[rs];
    let has_changed = if rs == ReplicasetId::FIRST { !storage.is(Status::Active) } else { storage.record.is_some() };
    storage
        .is(Status::Sent)
        .then_some(Step::ForceActive(rs))
        .into_iter()
        .chain(has_changed.then_some(Step::Restore(rs)))
}

impl Step {
    pub fn offer(self) -> Offer {
        let label = match self {
            Step::Send(from, to) => format!("Send {from} → {to}"),
            Step::Write(row, rs) => format!("Write {row} on {rs}"),
            Step::Delete(row, rs) => format!("Delete {row} on {rs}"),
            Step::ForceActive(rs) => format!("Force {rs} active"),
            Step::Restore(rs) => format!("Restore {rs}'s backup"),
            Step::Timeout(id) => format!("Time out {id}"),
            Step::Gc(rs) => format!("GC {rs}"),
            _ => words::capitalised(&self.to_string()),
        };
        Offer::new(label, self.to_string())
    }
}
