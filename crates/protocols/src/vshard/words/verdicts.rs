//! What is broken, what a fix has cured, and why a run that looks like the bug is not.

use faultscope_engine::{Alarm, Last, Moment, Properties, Protocol, View, words};

use crate::vshard::model::decision::{Decision, Ground, Rejection};
use crate::vshard::model::ids::ReplicasetId;
use crate::vshard::model::record::Status::{Active, Garbage, Receiving};
use crate::vshard::model::record::Storage;
use crate::vshard::model::setup::{Property, Vshard};
use crate::vshard::model::state::State;
use crate::vshard::model::step::Step;

fn each(state: &State, test: impl Fn(&Storage) -> bool, describe: impl Fn(ReplicasetId) -> String) -> String {
    words::listed(state.ids().filter(|&rs| test(&state[rs])).map(describe))
}

pub fn alarm(state: &State, property: Property) -> Alarm {
    let unfinished = each(state, Storage::is_mid_transfer, |rs| format!("{rs} {}", state.standing(rs)));
    let (headline, text) = match property {
        Property::SingleOwner => {
            let owners = each(state, |storage| storage.is(Active), |rs| format!("{rs} ({})", state[rs].rows));
            let headline = match state.owners().len() {
                ..=2 => "Two owners",
                3 => "Three owners",
                4 => "Four owners",
                _ => "Five owners",
            };
            (headline, format!("The bucket is `active` on {owners}, so clients can reach different copies."))
        }
        Property::DataIntact => {
            let damaged = |storage: &Storage| storage.is(Active) && storage.rows != state.expected;
            let served = each(state, damaged, |rs| format!("{rs} serves {}", state[rs].rows));
            let lacking = state.find(|storage| damaged(storage) && !state.expected.without(storage.rows).is_empty());
            let headline = if lacking.is_some() { "Rows are missing" } else { "Back from the dead" };
            (headline, format!("{served}, but clients expect {}.", state.expected))
        }
        Property::Owned if unfinished.is_empty() => ("No owner", "Every copy of the bucket has been discarded.".into()),
        Property::Owned => ("No owner", format!("Nobody serves the bucket: {unfinished}, and recovery cannot decide.")),
        Property::TransfersEnd => {
            ("Transfer stuck", format!("{unfinished}. Recovery cannot end that, and it blocks the rebalancer."))
        }
    };
    Alarm { headline: headline.into(), text }
}

/// `None` unless the state bears the property out, with nothing excused.
pub fn relief(state: &State, property: Property) -> Option<String> {
    let owner = state.find(|storage| storage.is(Active)).filter(|_| state.owners().len() == 1);
    let text = match (property, owner) {
        (Property::SingleOwner, None) if state.owners().is_empty() => "No replicaset is `active` just now.".into(),
        (Property::SingleOwner | Property::Owned, Some(owner)) => format!("The bucket is `active` on {owner} alone."),
        (Property::DataIntact, Some(owner)) if state[owner].rows == state.expected => {
            format!("{owner} has {}, just as clients expect.", state.expected)
        }
        (Property::TransfersEnd, _) if state.find(Storage::is_mid_transfer).is_none() => {
            "No record is `sending` or `receiving`.".into()
        }
        _ => return None,
    };
    Some(match state.decision {
        Some(Decision::Recovery(ruling)) if ruling.ground == Ground::Newer => {
            let (own, theirs) = (ruling.record.generation, ruling.answer?.generation);
            format!("{text} {} found {theirs} on {}, and discarded its {own} copy.", ruling.asker, ruling.witness)
        }
        Some(Decision::Receipt(receipt)) if receipt.rejection == Some(Rejection::OtherGeneration) => {
            let (theirs, own) = (receipt.message.generation, receipt.found?.generation);
            format!("{text} {} refused a {theirs} message while it was receiving {own}.", receipt.message.id.to())
        }
        _ => text,
    })
}

/// A replicaset that is down excuses a bucket with no owner and an open transfer. With no owner, no rows are judged.
pub fn unjudged(state: &State) -> Properties {
    let (down, ownerless) = (state.find(|storage| storage.down).is_some(), state.owners().is_empty());
    Properties::EMPTY
        .with(Property::DataIntact, ownerless)
        .with(Property::Owned, down && ownerless)
        .with(Property::TransfersEnd, down && state.find(Storage::is_mid_transfer).is_some())
}

pub fn remark(moment: &Moment<Vshard>) -> Option<String> {
    let Moment { rules, state, last, .. } = moment;
    if !moment.violations().is_empty() || rules.next_system_step(state).is_some() {
        return None;
    }
    let excused = state.owners().is_empty() || state.find(Storage::is_mid_transfer).is_some();
    if let Some(down) = state.find(|storage| storage.down).filter(|_| excused) {
        let open = if state.owners().is_empty() { "The bucket has no owner" } else { "A transfer is unfinished" };
        return Some(format!("{open}, but that is not judged while {down} is down. Restart it to see how this ends."));
    }
    if let Some(stray) = state.strays.iter().next() {
        return Some(format!(
            "`settle` never makes a stray arrive. `{}` is still adrift, until `arrive` or `lose`.",
            stray.id
        ));
    }
    match (state.decision, last) {
        (_, Last::Took(Step::Lose(_), _)) => {
            Some("A lost message cannot arrive late. The bug needs a `timeout`.".into())
        }
        (Some(Decision::Recovery(ruling)), _)
            if (ruling.record.status, ruling.ground, ruling.verdict) == (Receiving, Ground::Holds, Some(Garbage))
                && ruling.scan.is_none() =>
        {
            Some(format!(
                "{} discarded its copy because {} still held the bucket. The bug needs the sender to move it on first.",
                ruling.asker, ruling.witness
            ))
        }
        (Some(Decision::Receipt(receipt)), _)
            if receipt.stray && receipt.rejection == Some(Rejection::NotReceiving) =>
        {
            let to = receipt.message.id.to();
            Some(format!(
                "{to} refused the last stray. The bug needs a stray row that reaches a replicaset with no record."
            ))
        }
        _ => None,
    }
}
