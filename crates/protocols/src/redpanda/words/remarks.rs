//! What looks like the bug and is not, or what kept it from showing, in a run at rest with nothing wrong.

use faultscope_engine::Protocol;
use faultscope_engine::words::{agree, count};

use crate::redpanda::model::manifest::Meaning;
use crate::redpanda::model::rules::Redpanda;
use crate::redpanda::model::state::State;

pub fn at(rules: &Redpanda, state: &State) -> Option<String> {
    if !rules.failing(state).is_empty() || rules.next_system_step(state).is_some() {
        return None;
    }
    trailing(rules, state).or_else(|| luck(rules, state).map(String::from))
}

/// At rest, all that the replica lacks is in the open segment.
fn trailing(rules: &Redpanda, state: &State) -> Option<String> {
    let records = state.log.open().map(|segment| segment.records()).filter(|&records| records > 0)?;
    Some(format!(
        "The replica is at {} because {} {} in the open segment, which is not uploaded until a `roll` or an election \
         closes it.",
        rules.watermarks(state).reported,
        count(records, "record"),
        agree(records, "is", "are"),
    ))
}

/// Why a sum that can go wrong came out right.
fn luck(rules: &Redpanda, state: &State) -> Option<&'static str> {
    let (sum, last) = rules.sum(state).zip(state.synced().last())?;
    let translated = sum.delta.and(last.delta_offset_end()).is_some();
    if sum.less_one {
        Some("Subtracting one happens to be right for this entry. Another segment can make it wrong.")
    } else if !translated {
        Some("Nothing is translated, but the uploaded segments hold only records, so the two offsets are still equal.")
    } else if last.meaning == Meaning::LastOffset {
        Some("The last segment ends on a record, so its stored delta happens to be right. End one on a config batch.")
    } else {
        None
    }
}
