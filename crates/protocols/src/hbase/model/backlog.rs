//! Who waits for whom among the blocked readers.

use super::checker::{Decision, Hold};
use super::{Entry, Hbase, QueueId, RegionId, State};

#[derive(Clone, Copy)]
pub struct Blocked {
    pub queue: QueueId,
    pub head: Entry,
    pub hold: Hold,
    pub decision: Decision,
    /// The first queue with an entry that would release this one, and that entry's index in its WAL.
    pub holder: Option<(QueueId, usize)>,
}

impl Blocked {
    /// The id that it waits for and that no WAL holds.
    pub fn hole(&self) -> Option<u64> {
        match self.hold {
            Hold::PreviousRange { needs } if self.holder.is_none() => Some(needs),
            _ => None,
        }
    }
}

pub struct Backlog {
    /// In settle order.
    pub blocked: Vec<Blocked>,
}

/// The region and the ids `needs..seq`, any of which would release a head.
type Wanted = (RegionId, u64, u64);

impl Backlog {
    pub fn of(rules: &Hbase, state: &State) -> Backlog {
        let read = state.queue_ids().filter(|&queue| state[queue].has_head() && state[queue].owner.is_some());
        let block = |queue| {
            let (head, decision) = rules.decide(state, queue);
            Some(Blocked { queue, head, hold: decision.hold?, decision, holder: None })
        };
        let mut blocked: Vec<Blocked> = read.filter_map(block).collect();
        let wanted = |blocked: &Blocked| match blocked.hold {
            Hold::PreviousRange { needs } => Some((blocked.head.region, needs, blocked.head.id)),
            Hold::Opening => None,
        };
        let ranges = blocked.iter().filter_map(wanted).collect::<std::collections::BinaryHeap<_>>();
        let mut ranges = ranges.into_sorted_vec();
        ranges.dedup();
        let holders = first_holders(state, &ranges);
        for blocked in &mut blocked {
            blocked.holder = wanted(blocked).and_then(|range| holders[ranges.partition_point(|&other| other < range)]);
        }
        Backlog { blocked }
    }

    pub fn get(&self, queue: QueueId) -> Option<&Blocked> {
        self.blocked.binary_search_by_key(&queue, |blocked| blocked.queue).ok().map(|index| &self.blocked[index])
    }

    /// The reader that best explains the rest: one that waits for a hole, if any does.
    pub fn root(&self) -> Option<&Blocked> {
        self.blocked.iter().find(|blocked| blocked.hole().is_some()).or(self.blocked.first())
    }
}

/// One pass over the backlog finds the holder of every range. Ranges that are sorted by their start are sorted by
/// their end too, since a higher id never needs less.
fn first_holders(state: &State, ranges: &[Wanted]) -> Vec<Option<(QueueId, usize)>> {
    let mut holders = vec![None; ranges.len()];
    for queue in state.queue_ids().take_while(|_| !ranges.is_empty()) {
        for (index, entry) in (state[queue].position()..).zip(state.unshipped(queue)) {
            let begun = ranges.partition_point(|&(region, needs, _)| (region, needs) <= (entry.region, entry.id));
            let holds = |&at: &usize| ranges[at].0 == entry.region && entry.id < ranges[at].2;
            for at in (0..begun).rev().take_while(holds) {
                holders[at].get_or_insert((queue, index));
            }
        }
    }
    holders
}
