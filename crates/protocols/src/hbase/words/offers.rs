//! The steps that get a button.

use crate::hbase::model::{Phase, RegionId, ServerId, State, Step};
use faultscope_engine::Offer;

/// The most queues that get buttons of their own.
const OFFERED_QUEUES: usize = 6;

pub fn at(state: &State) -> Vec<Offer> {
    let mut offers: Vec<Offer> = state.region_ids().map(|region| Offer::step(&Step::Put(region))).collect();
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
            offers.push(Offer::new(format!("Reopen {region} on {server}"), State::reopen_steps(region, server)));
        }
        for server in state.openable_on(region) {
            offers.push(Offer::new(format!("Only open {region} on {server}"), format!("open {region} {server}")));
        }
        if matches!(state[region].phase, Phase::Opening(_)) {
            offers.push(Offer::step(&Step::Confirm(region)));
        }
    }
    for queue in state.queue_ids().filter(|&queue| state[queue].has_head()).take(OFFERED_QUEUES) {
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

impl State {
    /// The servers on which a region could open now.
    pub fn openable_on(&self, region: RegionId) -> impl Iterator<Item = ServerId> {
        self.server_ids().filter(move |&server| match self[region].phase {
            Phase::Closed(target) => target.is_none_or(|target| target == server),
            phase => phase == Phase::AbnormallyClosed,
        })
    }

    /// "Reopen" takes both steps at once, since a crash between them is a different bug.
    pub fn reopen_steps(region: RegionId, server: ServerId) -> String {
        format!("{}, {}", Step::Open(region, server), Step::Confirm(region))
    }
}
