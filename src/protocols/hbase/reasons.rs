//! The check, worked out in numbers.

use super::checker::{Decision, Fix, Question, can_push};
use super::{Backlog, Blocked, Entry, Hbase, Hold, Outcome, RegionId, State};
use crate::engine::{Last, Moment, Reason};

pub fn at(moment: &Moment<Hbase>) -> Vec<Reason> {
    let Moment { rules, state, last, .. } = moment;
    let backlog = Backlog::of(rules, state);
    let mut reasons = Vec::new();
    if let Last::Took(_, Outcome::Shipped { entry, decision, pushed_before, .. }) = last {
        reasons.push(shipped(state, *entry, decision, *pushed_before));
    }
    if let Some(root) = backlog.root() {
        let place = if root.hole().is_some() { 0 } else { reasons.len() };
        reasons.insert(place, waiting(rules, state, root));
        let follower = backlog.blocked.iter().rfind(|blocked| blocked.holder.is_some() && blocked.queue != root.queue);
        reasons.extend(follower.map(|blocked| waiting(rules, state, blocked)));
    } else if let Some(reason) = state.region_ids().find_map(|region| past_gap(rules, state, region)) {
        reasons.insert(0, reason);
    }
    reasons
}

/// The rows that lead from the barriers to the answer. `pushed` may be unknown.
pub fn worked(title: String, barriers: &[u64], id: u64, pushed: Option<u64>, decision: &Decision) -> Reason {
    let mut reason = Reason::new(title);
    if decision.fix == Some(Fix::SkipCheck) {
        reason.test("check", "skipped".into(), true);
        return reason;
    }
    reason.row("barriers", near(barriers, decision.below));
    let entry = match decision.below {
        _ if decision.exact_hit => "is a barrier".to_owned(),
        0 => "is below every barrier".to_owned(),
        below => format!("is in the range from {}", barriers[below - 1]),
    };
    reason.row("entry", format!("{id} {entry}"));
    if let Some(fix) = decision.fix {
        reason.row("fix", if fix == Fix::StepOverHole { "step over one id" } else { "look one range back" }.into());
    }
    match (decision.previous, decision.needs) {
        (Some((start, end)), Some(needs)) => {
            reason.row("previous", format!("[{start}, {end})"));
            reason.row("needs", format!("pushed ≥ {needs}"));
            if let Some(pushed) = pushed {
                reason.test(
                    "pushed",
                    format!("{pushed}: {}", if pushed < needs { "wait" } else { "go" }),
                    pushed >= needs,
                );
            }
        }
        _ => reason.test("previous", "none: go".into(), true),
    }
    if decision.hold == Some(Hold::Opening) {
        reason.test("region", "OPENING: wait".into(), false);
    }
    reason
}

/// The few barriers around the first `below`.
fn near(barriers: &[u64], below: usize) -> String {
    let (start, end) = (below.saturating_sub(3), (below + 1).min(barriers.len()));
    let shown: Vec<String> = barriers[start..end].iter().map(u64::to_string).collect();
    format!(
        "[{}{}{}]",
        if start > 0 { "… " } else { "" },
        shown.join(", "),
        if end < barriers.len() { " …" } else { "" }
    )
}

fn shipped(state: &State, entry: Entry, decision: &Decision, pushed: u64) -> Reason {
    let title = format!("Why {entry} could go");
    if decision.below == 0 && decision.fix.is_none() {
        let mut reason = Reason::new(title);
        reason.test("last shipped", format!("{}/{}: go", entry.region, entry.id - 1), true);
        reason.note("This reader shipped the id just below, so it need not look at the barriers.");
        return reason;
    }
    worked(title, &state[entry.region].barriers, entry.id, Some(pushed), decision)
}

fn waiting(rules: &Hbase, state: &State, blocked: &Blocked) -> Reason {
    let (head, question) = Hbase::question(state, blocked.queue);
    let mut reason =
        worked(format!("Why {head} waits"), question.barriers, head.id, Some(question.pushed), &blocked.decision);
    if let Some((queue, index)) = blocked.holder {
        reason.note(format!("`{}` in {queue} would release it.", state.wal(queue)[index]));
    } else if let Some(hole) = blocked.hole() {
        reason.note(format!("Id {hole} was handed out, but no WAL entry has it, so `pushed` never gets there."));
        reason.note(with_a_fix(rules, question));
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
            format!("With `skip-empty-range` {}.", needs(decision))
        }
        _ => format!(
            "`skip-empty-range` does not apply, as the previous range is wider than 1. With `step-over-hole` {}.",
            needs(under(Fix::StepOverHole))
        ),
    }
}

/// Why the newest gap of 1 holds nobody up: the race was won, or a fix let its entry through.
fn past_gap(rules: &Hbase, state: &State, id: RegionId) -> Option<Reason> {
    let region = &state[id];
    let gap = region.barriers.windows(2).rfind(|pair| pair[1] - pair[0] == 1)?;
    let (hole, marker) = (gap[0], gap[1]);
    if region.pushed < hole || region.lost() > 0 {
        return None;
    }
    let question =
        Question { barriers: &region.barriers, id: marker, pushed: hole - 1, follows_last: false, opening: false };
    let decision = can_push(question, rules.fixes);
    if let Some(fix) = decision.fix {
        let mut reason =
            worked(format!("Why {id}/{marker} need not wait"), question.barriers, marker, Some(hole - 1), &decision);
        reason.note(format!("Without `{}` it would need `pushed` ≥ {hole}, an id that no entry has.", fix.id()));
        return Some(reason);
    }
    let mut reason = Reason::new("Why nothing is stuck this time");
    reason.row("barriers", near(question.barriers, decision.below));
    reason.row("hole", format!("{hole} has no entry"));
    reason.test("pushed", format!("{}: past it", region.pushed), true);
    reason.note(format!(
        "The bug is a race. The marker `{id}/{marker}` was shipped before {marker} became a barrier, which moved \
         `pushed` past the hole. To see it stick, crash the second time before you settle."
    ));
    Some(reason)
}
