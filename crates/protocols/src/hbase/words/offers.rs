//! The steps that get a button.

use faultscope_engine::Offer;

use crate::hbase::model::backlog::Backlog;
use crate::hbase::model::region::Phase;
use crate::hbase::model::rules::Hbase;
use crate::hbase::model::state::State;
use crate::hbase::model::step::{RegionId, ServerId, Step};

/// The most queues that get buttons of their own.
const OFFERED_QUEUES: usize = 6;

pub fn at(rules: &Hbase, state: &State) -> Vec<Offer> {
    let mut offers: Vec<Offer> = state.region_ids().map(|region| Offer::step(&Step::Put(region))).collect();
    offers.extend(
        state.region_ids().map(|id| Offer::new(format!("Put {id} from the peer"), Step::PutFromPeer(id).to_string())),
    );
    offers.extend(state.region_ids().map(|region| Offer::step(&Step::Flush(region))));
    for region in state.region_ids() {
        let elsewhere = state.server_ids().filter(|&server| state[region].phase.server() != Some(server));
        offers.extend(elsewhere.map(|to| Offer::new(format!("Move {region} to {to}"), format!("move {region} {to}"))));
    }
    offers.extend(state.server_ids().map(|server| Offer::step(&Step::Restart(server))));
    offers.push(Offer::new("Re-create the peer", "recreate-peer"));
    offers.extend(state.server_ids().map(|server| Offer::step(&Step::Crash(server))));
    for region in state.region_ids() {
        for server in state.openable_on(region) {
            offers.push(Offer::new(format!("Reopen {region} on {server}"), reopen_steps(region, server)));
        }
        for server in state.openable_on(region) {
            offers.push(Offer::new(format!("Only open {region} on {server}"), format!("open {region} {server}")));
        }
        if matches!(state[region].phase, Phase::Opening(_)) {
            offers.push(Offer::step(&Step::Confirm(region)));
        }
    }
    let backlog = Backlog::notable(rules, state, None);
    for queue in backlog.blocked.iter().take(OFFERED_QUEUES).map(|blocked| blocked.queue) {
        offers.push(Offer::new(format!("Fail the check of {queue}"), Step::CheckFails(queue).to_string()));
    }
    for queue in backlog.queues.into_iter().take(OFFERED_QUEUES) {
        match state[queue].owner {
            Some(_) => offers.push(Offer::step(&Step::Ship(queue))),
            None => offers.extend(
                state
                    .server_ids()
                    .map(|by| Offer::new(format!("Claim {queue} by {by}"), format!("claim {queue} {by}"))),
            ),
        }
    }
    offers
}

/// "Reopen" takes both steps at once, since a crash between them is a different bug.
pub fn reopen_steps(region: RegionId, server: ServerId) -> String {
    format!("{}, {}", Step::Open(region, server), Step::Confirm(region))
}
