//! Who waits for whom among the blocked readers.

use std::collections::{BTreeSet, HashMap};

use super::checker::{Decision, Hold};
use super::rules::Hbase;
use super::state::State;
use super::step::QueueId;
use super::wal::{Address, Entry};

/// How many of a region's oldest entries above `pushed`, and of a server's newest queues, are looked at.
const NOTABLE: usize = 4;

#[derive(Clone, Copy)]
pub struct Blocked {
    pub queue: QueueId,
    pub head: Entry,
    pub hold: Hold,
    pub decision: Decision,
    /// The first entry, in settle order, that would release this one.
    pub holder: Option<Address>,
}

impl Blocked {
    /// Whether the id that it waits for in vain is that of a put from the peer.
    pub fn awaits_filtered(&self, state: &State) -> bool {
        self.hole().is_some_and(|id| !state[self.head.region].uses(id).is_empty())
    }

    /// The id that it waits for, if no entry can raise `pushed` to that.
    pub fn hole(&self) -> Option<u64> {
        match self.hold {
            Hold::PreviousRange { needs } if self.holder.is_none() => Some(needs),
            _ => None,
        }
    }
}

pub struct Backlog {
    /// The queues that were looked at and have a head, in settle order.
    pub queues: Vec<QueueId>,
    /// Those of them whose reader is refused.
    pub blocked: Vec<Blocked>,
}

impl Backlog {
    pub fn whole(rules: &Hbase, state: &State) -> Backlog {
        Backlog::among(rules, state, state.queue_ids())
    }

    /// The few queues that explain the rest, and `also`, found without a pass over the run. If replication is stuck,
    /// the root is among them: the oldest waiting entry is a head, and one of its region's first above `pushed`
    /// or from the next barrier.
    pub fn notable(rules: &Hbase, state: &State, also: Option<QueueId>) -> Backlog {
        let mut queues: BTreeSet<QueueId> = also.filter(|&queue| state.queue(queue).is_some()).into_iter().collect();
        for region in &state.regions {
            // Only an entry from the first barrier that `pushed` has not got to can wait for an earlier range.
            let ahead = region.barriers.get(region.barriers.partition_point(|&barrier| barrier <= region.pushed + 1));
            for from in [region.pushed + 1].iter().chain(ahead) {
                queues.extend(region.entries(*from..u64::MAX).iter().take(NOTABLE).map(|entry| entry.queue));
            }
        }
        for server in state.server_ids() {
            queues.extend((0..state[server].queues.len()).rev().take(NOTABLE).map(|n| QueueId::new(server, n)));
        }
        queues.extend(state.orphans.peek().into_iter().chain(state.awake.peek()).map(|queue| queue.0));
        Backlog::among(rules, state, queues.into_iter())
    }

    fn among(rules: &Hbase, state: &State, queues: impl Iterator<Item = QueueId>) -> Backlog {
        let queues: Vec<QueueId> = queues.filter(|&queue| state[queue].has_head()).collect();
        // Idle crashes leave any number of heads that wait for the same ids.
        let mut holders = HashMap::new();
        let block = |&queue: &QueueId| {
            let (head, decision) = rules.decide(state, queue);
            let hold = state[queue].owner.and(decision.hold)?;
            let holder = match hold {
                // All of these are waiting, or `pushed` would have reached `needs`.
                Hold::PreviousRange { needs } => *holders.entry((head.region, needs, head.id)).or_insert_with(|| {
                    state[head.region]
                        .entries(needs..head.id)
                        .iter()
                        .copied()
                        .filter(|&entry| state.counts(entry))
                        .min()
                }),
                Hold::Opening => None,
            };
            Some(Blocked { queue, head, hold, decision, holder })
        };
        Backlog { blocked: queues.iter().filter_map(block).collect(), queues }
    }

    pub fn get(&self, queue: QueueId) -> Option<&Blocked> {
        self.blocked.binary_search_by_key(&queue, |blocked| blocked.queue).ok().map(|index| &self.blocked[index])
    }

    /// The reader that best explains the rest: one that waits for a hole, if any does.
    pub fn root(&self) -> Option<&Blocked> {
        self.blocked.iter().find(|blocked| blocked.hole().is_some()).or(self.blocked.first())
    }
}
