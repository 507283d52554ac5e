use faultscope_engine::Named;
use serde::Serialize;

use crate::hbase::model::backlog::{Backlog, Blocked};
use crate::hbase::model::checker::Hold;
use crate::hbase::model::rules::Hbase;
use crate::hbase::model::state::State;
use crate::hbase::model::step::{QueueId, RegionId};
use crate::hbase::model::wal::EntryKind;

#[derive(Serialize)]
pub struct Facts {
    regions: Named<RegionFacts>,
    queues: Named<QueueFacts>,
}

#[derive(Serialize)]
struct RegionFacts {
    state: &'static str,
    server: Option<String>,
    barriers: Vec<u64>,
    pushed: u64,
    received: Vec<u64>,
    waiting: Vec<u64>,
    lost: Vec<u64>,
}

#[derive(Serialize)]
struct QueueFacts {
    live: bool,
    owner: Option<String>,
    wal: Vec<String>,
    position: u64,
    blocked: Option<BlockedFacts>,
}

#[derive(Serialize)]
struct BlockedFacts {
    region: String,
    seq: u64,
    reason: &'static str,
    needs: Option<u64>,
    holder: Option<String>,
}

impl Facts {
    pub fn of(rules: &Hbase, state: &State) -> Facts {
        let backlog = Backlog::whole(rules, state);
        let region = |id: RegionId| {
            let region = &state[id];
            let puts = || region.written.iter().filter(|&&address| state[address].kind == EntryKind::Put);
            RegionFacts {
                state: region.phase.into(),
                server: region.phase.server().map(|server| server.to_string()),
                barriers: region.barriers.clone(),
                pushed: region.pushed,
                received: region.received.clone(),
                waiting: puts().filter(|&&put| state.is_waiting(put)).map(|put| put.id).collect(),
                lost: puts().filter(|&&put| state[put].dropped).map(|put| put.id).collect(),
            }
        };
        let queue = |id: QueueId| QueueFacts {
            live: state.is_live(id),
            owner: state[id].owner.map(|owner| owner.to_string()),
            wal: state.wal(id).iter().map(|entry| format!("{entry} {}", entry.kind)).collect(),
            position: state[id].position() as u64,
            blocked: backlog.get(id).map(BlockedFacts::of),
        };
        Facts {
            regions: Named(state.region_ids().map(|id| (id.to_string(), region(id))).collect()),
            queues: Named(state.queue_ids().map(|id| (id.to_string(), queue(id))).collect()),
        }
    }
}

impl BlockedFacts {
    fn of(blocked: &Blocked) -> BlockedFacts {
        let (reason, needs) = match blocked.hold {
            Hold::PreviousRange { needs } => ("previous-range", Some(needs)),
            Hold::Opening => ("opening", None),
        };
        let holder = blocked.holder.map(|holder| holder.queue.to_string());
        BlockedFacts { region: blocked.head.region.to_string(), seq: blocked.head.id, reason, needs, holder }
    }
}
