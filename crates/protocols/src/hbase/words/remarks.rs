//! What kept the bug from happening, for a run that has come to rest with nothing wrong.

use faultscope_engine::Protocol;

use crate::hbase::model::region::{Escape, Region};
use crate::hbase::model::rules::Hbase;
use crate::hbase::model::state::State;

const RECIPE: &str =
    "The report's bug takes a write, a crash, a reopening, and a second crash before the new marker ships.";

pub fn at(rules: &Hbase, state: &State) -> Option<String> {
    let by_a_fix = state.regions.iter().any(|region| region.released().is_some());
    if by_a_fix || !rules.failing(state).is_empty() || rules.next_system_step(state).is_some() {
        return None;
    }
    if let Some(race) = race(state) {
        return Some(race);
    }
    let crashes: u32 = state.servers.iter().map(|server| server.crashes).sum();
    let stops: usize = state.servers.iter().map(|server| server.queues.len() - 1).sum();
    let difference = if crashes == 0 && stops > 0 {
        "A graceful restart writes a close marker just below the next barrier, so the id that a reader waits for exists."
    } else if crashes < 2 || state.regions.iter().any(has_entry_on_newest_barrier) {
        return None;
    } else if crashes - state.idle_crashes < 2 {
        "A crash of a server that hosts no region adds no barrier."
    } else if state.regions.iter().all(|region| region.barriers.len() == 1) {
        "No write came first, so recovery had none to save, and no barrier fell just above a missing id."
    } else {
        "The last reopening put no barrier on an earlier marker's id, as when a write comes between the crashes."
    };
    Some(format!("{difference} {RECIPE}"))
}

fn has_entry_on_newest_barrier(region: &Region) -> bool {
    !region.uses(region.newest_barrier()).is_empty()
}

fn race(state: &State) -> Option<String> {
    state.region_ids().find_map(|id| {
        let Escape::Race { marker } = state[id].escape? else { return None };
        Some(format!(
            "The marker `{id}/{marker}` shipped before a crash made {marker} a barrier, so nothing waits for the missing \
             id {}. To get stuck, crash before that marker ships.",
            marker - 1
        ))
    })
}
