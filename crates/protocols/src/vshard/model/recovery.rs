//! Bucket recovery: the bug, and most of the fixes for it.

use super::decision::{Ground, Ruling};
use super::ids::ReplicasetId;
use super::record::Status::{Active, Garbage, Receiving, Sending, Sent};
use super::record::{Record, Status};
use super::setup::{Fix, Vshard};
use super::state::State;

impl Ruling {
    #[inline(always)]
    fn ask(&mut self, state: &State, witness: ReplicasetId) {
        (self.witness, self.answer) = (witness, state[witness].record);
    }

    #[inline(always)]
    fn ends(mut self, state: &State, witness: ReplicasetId, ground: Ground, verdict: Option<Status>) -> Ruling {
        self.ask(state, witness);
        Ruling { ground, verdict, ..self }
    }
}

impl Vshard {
    /// The verdict on a record that is `sending` or `receiving`.
    #[inline]
    pub(crate) fn rule(&self, state: &State, asker: ReplicasetId) -> Ruling {
        let record = state[asker].record.expect("recovery starts from a record");
        let peer = record.destination.expect("a transfer has two ends");
        let answer = state[peer].record;
        let (ground, verdict) = (Ground::Down, None);
        let mut ruling =
            Ruling { asker, record, peer, peer_record: answer, scan: None, witness: peer, answer, ground, verdict };
        if state[peer].down {
            return ruling;
        }
        ruling.scan = match answer {
            None if self.has(Fix::ScanGenerations) => Some(Fix::ScanGenerations),
            Some(theirs) if self.has(Fix::ScanIfOlder) && theirs.generation < record.generation => {
                Some(Fix::ScanIfOlder)
            }
            _ => None,
        };
        if ruling.scan.is_some() {
            if let Some(down) = state.find(|storage| storage.down) {
                return ruling.ends(state, down, Ground::Down, None);
            }
            ruling.ask(state, newest_record(state, asker).unwrap_or(peer));
        }
        if state[ruling.witness].awaited.is_some() {
            return Ruling { ground: Ground::Transferring, ..ruling };
        }
        (ruling.ground, ruling.verdict) = self.weigh(record, ruling.answer);
        let scans = self.has(Fix::ScanCluster) && record.status == Receiving && ruling.verdict != Some(Garbage);
        if scans { self.scan_cluster(state, ruling) } else { ruling }
    }

    #[inline(always)]
    fn weigh(&self, own: Record, answer: Option<Record>) -> (Ground, Option<Status>) {
        // The bug's second half: "no record", `sent` and `garbage` are all taken to mean "it gave the bucket to me".
        let Some(theirs) = answer else { return (Ground::NoRecord, Some(Active)) };
        let (receiving, trusts_generations) = (own.status == Receiving, self.has(Fix::ScanGenerations));
        let older = trusts_generations && theirs.generation < own.generation;
        match theirs.status {
            // Without `versions` every generation is 0, so this line never matches.
            _ if theirs.generation > own.generation && (receiving || trusts_generations) => {
                (Ground::Newer, Some(Garbage))
            }
            Active if older => (Ground::OlderButActive, None),
            _ if older => (Ground::Older, Some(Active)),
            Sent | Garbage => (Ground::LetGo, Some(Active)),
            Active => (Ground::Holds, Some(Garbage)),
            Sending if receiving => (Ground::Holds, Some(Garbage)),
            Sending | Receiving => (Ground::Undecided, None),
        }
    }

    fn scan_cluster(&self, state: &State, ruling: Ruling) -> Ruling {
        let ruling = Ruling { scan: Some(Fix::ScanCluster), ..ruling };
        if let Some(down) = state.find(|storage| storage.down) {
            ruling.ends(state, down, Ground::Down, None)
        } else if let Some(busy) = state.find(|storage| storage.awaited.is_some()) {
            ruling.ends(state, busy, Ground::Transferring, None)
        } else if let Some(holder) = state.find(|storage| storage.is(Active) || storage.is(Sending)) {
            ruling.ends(state, holder, Ground::Holds, Some(Garbage))
        } else if let Some(rival) = state.ids().find(|&rs| rs != ruling.asker && state[rs].is(Receiving)) {
            ruling.ends(state, rival, Ground::Tie, self.tie.verdict())
        } else {
            ruling
        }
    }
}

/// Whose record has the highest generation, other than the asker's; the lowest-numbered among equals.
#[inline]
fn newest_record(state: &State, asker: ReplicasetId) -> Option<ReplicasetId> {
    let others = state.ids().filter(|&rs| rs != asker && state[rs].record.is_some());
    others.reduce(|best, rs| if state[rs].generation() > state[best].generation() { rs } else { best })
}
