//! Recognises the findings of `findings.toml` in a run.

use faultscope_engine::{Last, Moment, PropertyId, View, Witness};
use serde::Deserialize;

use super::model::backlog::{Backlog, Blocked};
use super::model::checker::Fix;
use super::model::outcome::Outcome;
use super::model::property::Property;
use super::model::rules::Hbase;
use super::model::wal::EntryKind;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    EmptyRange,
    CrashAfterFlush,
    CrashWhileOpening,
    Cascade,
    RecreatedPeer,
    RangeNotChecked,
    NoCheck,
}

#[derive(Default)]
pub struct Watcher {
    /// Why replication was last stuck. It is worked out once each time that it sticks.
    stuck: Vec<Finding>,
    is_stuck: bool,
    loss: Vec<Finding>,
    /// What last let an entry pass while older ids of its region were waiting.
    jump: Option<Finding>,
}

impl Witness for Watcher {
    type Rules = Hbase;
    type Finding = Finding;

    fn watch(&mut self, moment: &Moment<Hbase>) {
        match moment.last {
            Last::Took(_, Outcome::Recreated { lost: 1.. }) => {
                self.loss = [&self.stuck[..], &[Finding::RecreatedPeer]].concat()
            }
            // The id just below an exact hit has no put, so only a longer jump can overtake one.
            Last::Took(_, Outcome::Shipped { entry, decision, pushed_before, .. }) if entry.id > pushed_before + 1 => {
                match decision.fix.filter(|_| decision.hold.is_none()) {
                    Some(Fix::SkipCheck) => self.jump = Some(Finding::NoCheck),
                    Some(Fix::NeverIncrement) if entry.id > pushed_before + 2 => {
                        self.jump = Some(Finding::RangeNotChecked)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        let is_stuck = moment.violations().has(Property::NotStuck);
        if is_stuck && !self.is_stuck {
            self.stuck = why_stuck(moment);
        }
        self.is_stuck = is_stuck;
    }

    fn testify(&self, end: &Moment<Hbase>, property: PropertyId) -> Vec<Finding> {
        match Property::of(property) {
            Property::NotStuck => why_stuck(end),
            Property::InOrder => self.jump.into_iter().collect(),
            Property::NothingLost => self.loss.clone(),
        }
    }
}

fn why_stuck(moment: &Moment<Hbase>) -> Vec<Finding> {
    let backlog = Backlog::notable(&moment.rules, &moment.state, None);
    let unfiltered = || backlog.blocked.iter().filter(|blocked| !blocked.awaits_filtered(&moment.state));
    let Some((root, cause)) = unfiltered().find_map(|blocked| Some((blocked, hole(blocked)?))) else {
        return Vec::new();
    };
    let behind_root = |blocked: &Blocked| {
        let ahead = blocked.holder.and_then(|holder| backlog.get(holder.queue));
        blocked.head.region != root.head.region && ahead.is_some_and(|ahead| ahead.head.region == root.head.region)
    };
    if backlog.blocked.iter().any(behind_root) { vec![cause, Finding::Cascade] } else { vec![cause] }
}

/// A marker whose id became a barrier waits for the id below, which a flush or an open took without an entry.
fn hole(blocked: &Blocked) -> Option<Finding> {
    let (start, end) = blocked.hole().and(blocked.decision.previous).filter(|_| blocked.decision.exact_hit)?;
    match blocked.head.kind {
        EntryKind::StartFlush => Some(Finding::CrashAfterFlush),
        EntryKind::Open if end - start == 1 => Some(Finding::EmptyRange),
        // That open's id is no barrier, so it was never confirmed.
        EntryKind::Open => Some(Finding::CrashWhileOpening),
        _ => None,
    }
}
