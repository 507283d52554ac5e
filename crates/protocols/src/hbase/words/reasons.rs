//! Which decisions matter now, and why they came out as they did.

use faultscope_engine::words::count;
use faultscope_engine::{FixId, Last, Moment, Reason, Set};

use super::worked::{near, worked};
use crate::hbase::model::backlog::{Backlog, Blocked};
use crate::hbase::model::checker::{Decision, Fix, Hold, Question, can_push};
use crate::hbase::model::outcome::Outcome;
use crate::hbase::model::region::Escape;
use crate::hbase::model::rules::Hbase;
use crate::hbase::model::state::State;
use crate::hbase::model::step::{QueueId, RegionId, Step};
use crate::hbase::model::wal::{Entry, EntryKind};

const MOST_REASONS: usize = 2;

/// A wait for a hole comes first, as it explains the rest. What decided the run stays while later steps pass.
pub fn at(moment: &Moment<Hbase>) -> Vec<Reason> {
    let Moment { rules, state, last, .. } = moment;
    let refused = if let Last::Skipped(Step::Ship(queue), _) = *last { Some(queue) } else { None };
    let backlog = Backlog::notable(rules, state, refused);
    let asked = refused.and_then(|queue| backlog.get(queue));
    let root = asked.or(backlog.root());
    let wait = |blocked| waiting(rules, state, &backlog, blocked);
    let mut reasons = Vec::new();
    if let Some(root) = root.filter(|root| asked.is_some() || root.hole().is_some()) {
        let follower = backlog.blocked.iter().rfind(|blocked| blocked.holder.is_some() && blocked.queue != root.queue);
        reasons.push(wait(root));
        reasons.extend(follower.map(wait));
    }
    let explained = !reasons.is_empty();
    if let Last::Took(Step::Open(region, _) | Step::Confirm(region), _) = *last {
        reasons.push(opened(state, region));
    }
    reasons.extend(state.region_ids().find_map(|region| escaped(moment, region)));
    reasons.extend(state.region_ids().find(|&region| state[region].puts.lost > 0).map(|region| dropped(state, region)));
    let heads = || backlog.queues.iter().copied();
    let helped = |&queue: &QueueId| matches!(rules.decide(state, queue).1, Decision { fix: Some(_), hold: None, .. });
    reasons.extend(heads().find(helped).map(|queue| upcoming(rules, state, queue)));
    if let Last::Took(_, Outcome::Shipped { entry, decision, pushed_before, .. }) = last {
        let credited = matches!(state[entry.region].escape, Some(Escape::Fix { id, .. }) if id == entry.id);
        if decision.hold.is_some() {
            let (title, barriers) = (format!("Why {entry} should have waited"), &state[entry.region].barriers);
            let mut reason = worked(title, barriers, entry.id, Some(*pushed_before), decision);
            reason.note("The check threw an error before it could answer, and the reader went on all the same.");
            reasons.insert(0, reason);
        } else if !credited {
            let title = format!("Why {entry} could go");
            reasons.push(passing(title, state, *entry, decision, *pushed_before));
        }
    }
    reasons.extend(root.filter(|_| !explained).map(wait));
    if reasons.is_empty() {
        reasons.push(heads().next().map_or_else(|| drained(state), |queue| upcoming(rules, state, queue)));
    }
    reasons.truncate(MOST_REASONS);
    reasons
}

fn passing(title: String, state: &State, entry: Entry, decision: &Decision, pushed: u64) -> Reason {
    if entry.kind == EntryKind::PutFromPeer {
        let mut reason = Reason::new(title);
        reason.test("entry", format!("{entry} came from the peer: no check"), true);
        return reason;
    }
    if decision.below == 0 && decision.fix.is_none() {
        let mut reason = Reason::new(title);
        reason.row("entry", entry.to_string());
        reason.test("last shipped", format!("{}/{}: go", entry.region, entry.id - 1), true);
        reason.note("This reader shipped the id just below, so it need not look at the barriers.");
        return reason;
    }
    worked(title, &state[entry.region].barriers, entry.id, Some(pushed), decision)
}

fn drained(state: &State) -> Reason {
    let mut reason = Reason::new("Nothing waits");
    for id in state.region_ids() {
        reason.test(&format!("region {id}"), format!("pushed {}", state[id].pushed), true);
    }
    reason.note("An entry may ship once `pushed` has reached the id just below its barrier.");
    reason
}

/// The check that this queue's reader will make next.
fn upcoming(rules: &Hbase, state: &State, queue: QueueId) -> Reason {
    let (head, decision) = rules.decide(state, queue);
    let mut reason = passing(format!("The check for {head}"), state, head, &decision, state[head.region].pushed);
    if state[queue].owner.is_none() {
        reason.note(format!("{queue} has no reader until a server claims it."));
    }
    reason
}

fn opened(state: &State, id: RegionId) -> Reason {
    let (region, barrier) = (&state[id], state[id].seq - 1);
    let mut reason = Reason::new(format!("Why {id} opened at {barrier}"));
    // Replayed puts are flushed as the region opens.
    let replayed = region.floor == barrier;
    reason.row(if replayed { "last put" } else { "files reach" }, (barrier - 1).to_string());
    reason.row("openSeqNum", format!("{barrier}: the barrier"));
    reason.row("open marker", format!("{id}/{}", region.seq));
    reason
        .note("A region resumes from its last put or its files, and ignores markers. The openSeqNum writes no entry.");
    reason
}

fn waiting(rules: &Hbase, state: &State, backlog: &Backlog, blocked: &Blocked) -> Reason {
    let (head, question) = Hbase::question(state, blocked.queue);
    let mut reason =
        worked(format!("Why {head} waits"), question.barriers, head.id, Some(question.pushed), &blocked.decision);
    if let Some(address) = blocked.holder {
        let (holder, queue) = (state[address], address.queue);
        let but = match backlog.get(queue) {
            Some(other) if other.head == holder => ", but it waits too".to_owned(),
            Some(other) => format!(", but it is held up behind `{}`", other.head),
            None => String::new(),
        };
        reason.note(format!("`{holder}` in {queue} would release it{but}."));
    } else if let Some(id) = blocked.hole().filter(|_| blocked.awaits_filtered(state)) {
        reason.note(format!(
            "Entry {id} came from the peer. A reader filters such an entry out, and leaves `pushed` as it was."
        ));
    } else if let Some(hole) = blocked.hole() {
        reason.note(format!("Id {hole} was handed out, but no WAL entry has it, so `pushed` never gets there."));
        reason.with_a_fix = Some(with_a_fix(rules, question));
    } else {
        reason.note("The region's next barrier is not recorded yet, so the entry's range is not known.");
    }
    reason
}

fn with_a_fix(rules: &Hbase, question: Question) -> String {
    let under = |fix: Fix| can_push(question, rules.fixes.or(fix.alone()));
    let needs = |decision: Decision| match (decision.needs, decision.hold) {
        (Some(needs), None) => format!("it needs `pushed` ≥ {needs}, and goes"),
        (Some(needs), Some(_)) => format!("it needs `pushed` ≥ {needs}, which an entry can give"),
        (None, _) => "it has no range to wait for".to_owned(),
    };
    match under(Fix::SkipEmptyRange) {
        decision if decision.fix == Some(Fix::SkipEmptyRange) => {
            format!("With “Skip the empty range” {}.", needs(decision))
        }
        _ => format!(
            "“Skip the empty range” does not apply, as the previous range is wider than 1. With “Step over the hole” {}.",
            needs(under(Fix::StepOverHole))
        ),
    }
}

/// Why an entry that could have been held was not: the race was won, or a fix let it through.
fn escaped(moment: &Moment<Hbase>, region: RegionId) -> Option<Reason> {
    let Moment { spec, rules, state, .. } = moment;
    let all = &state[region].barriers;
    Some(match state[region].escape? {
        Escape::Race { marker } => {
            let mut reason = Reason::new(format!("Why {region}/{marker} did not stick"));
            reason.row("barriers", near(all, all.partition_point(|&barrier| barrier <= marker)));
            reason.row("hole", format!("{} has no entry", marker - 1));
            reason.test("pushed", format!("{}: past it", state[region].pushed), true);
            reason.note(format!(
                "The bug is a race. The marker `{region}/{marker}` shipped before {marker} became a barrier, which \
                 took `pushed` past the hole."
            ));
            reason
        }
        Escape::Fix { .. } => {
            let question @ Question { barriers, id, pushed, .. } = state[region].released()?;
            let (fixed, unfixed) = (can_push(question, rules.fixes), can_push(question, Set::EMPTY));
            let mut reason = worked(format!("Why {region}/{id} did not wait"), barriers, id, Some(pushed), &fixed);
            let awaited = match unfixed.hold? {
                Hold::PreviousRange { needs } if state[region].entries(needs..id).is_empty() => {
                    format!("id {needs}, which no entry has")
                }
                Hold::PreviousRange { needs } => format!("`pushed` to go from {pushed} to {needs}"),
                Hold::Opening => "the region to finish opening".to_owned(),
            };
            let fix = &spec[FixId::from(fixed.fix?)].label;
            reason.note(format!("“{fix}” let it go. With no fix it would have waited for {awaited}."));
            reason
        }
    })
}

fn dropped(state: &State, id: RegionId) -> Reason {
    let mut reason = Reason::new("Why the new peer lacks writes");
    reason.row("received", count(state[id].received.len() as u64, "put"));
    reason.test("lost", format!("{} of region {id}", count(state[id].puts.lost.into(), "put")), false);
    reason.note(
        "A new peer starts at the end of each WAL, with `pushed` just below the newest barrier. Nothing waits \
         for the old backlog, and nothing ships it.",
    );
    reason
}
