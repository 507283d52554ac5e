//! The check, worked out in numbers.

use faultscope_engine::Reason;

use crate::hbase::model::checker::{Decision, Fix, Hold};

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
pub fn near(barriers: &[u64], below: usize) -> String {
    let (start, end) = (below.saturating_sub(3), (below + 1).min(barriers.len()));
    let shown: Vec<String> = barriers[start..end].iter().map(u64::to_string).collect();
    format!(
        "[{}{}{}]",
        if start > 0 { "… " } else { "" },
        shown.join(", "),
        if end < barriers.len() { " …" } else { "" }
    )
}
