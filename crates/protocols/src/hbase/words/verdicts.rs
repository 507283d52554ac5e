//! What is wrong while a property fails, and what shows that it holds.

use faultscope_engine::Alarm;
use faultscope_engine::words::{agree, count, listed};

use crate::hbase::model::backlog::Backlog;
use crate::hbase::model::property::Property;
use crate::hbase::model::rules::Hbase;
use crate::hbase::model::state::State;
use crate::hbase::model::step::RegionId;

pub fn alarm(rules: &Hbase, state: &State, property: Property) -> Alarm {
    let (headline, text) = match property {
        Property::NotStuck => ("Stuck for ever", stuck(rules, state)),
        Property::InOrder => {
            ("Out of order", state.region_ids().find_map(|id| disorder(state, id)).unwrap_or_default())
        }
        Property::NothingLost => ("Writes lost", loss(state)),
    };
    Alarm { headline: headline.into(), text }
}

pub fn relief(rules: &Hbase, state: &State, property: Property) -> String {
    let received = count(state.total(|region| region.received.len() as u64), "write");
    let waiting = state.total(|region| region.puts.waiting.into());
    match property {
        Property::NotStuck => {
            let released = state.region_ids().find_map(|id| {
                let (entry, decision) = rules.release(&state[id])?;
                Some(format!("`{id}/{entry}` needed only id {}, which had shipped. ", decision.needs?))
            });
            format!("{}Every queue is drained, and the peer has {received}.", released.unwrap_or_default())
        }
        Property::InOrder => format!("The peer has {received}, and none came before an older one of its region."),
        Property::NothingLost if waiting == 0 => format!("The peer has {received}, and none is missing."),
        Property::NothingLost => format!("The peer has {received}, with {} still in a WAL.", count(waiting, "write")),
    }
}

fn stuck(rules: &Hbase, state: &State) -> String {
    let backlog = Backlog::notable(rules, state, None);
    let Some(root) = backlog.root() else { return "Some queue has entries left to ship.".into() };
    let stake = match state.total(|region| region.puts.waiting.into()) {
        0 => format!("no later write to region {} can reach the peer", root.head.region),
        waiting => format!("{} will never reach the peer", count(waiting, "write")),
    };
    let awaited = match root.hole() {
        Some(id) if root.awaits_filtered(state) => format!("id {id}, which its reader filtered out and did not count"),
        Some(hole) => format!("id {hole}, which no WAL entry has"),
        None => "an entry that is itself held up".to_owned(),
    };
    // At rest, every queue with a head has a reader, and it is refused.
    let readers = state.backlogged as u64;
    let stopped = format!("{} {} stopped", count(readers, "reader"), agree(readers, "has", "have"));
    format!("`{}` waits for {awaited}, so {stopped} and {stake}.", root.head)
}

fn disorder(state: &State, id: RegionId) -> Option<String> {
    let region = &state[id];
    if let Some(put) = region.overtaken() {
        let newest = region.newest_received;
        return Some(format!("The peer has `{id}/{newest}` while the older `{id}/{put}` is still waiting."));
    }
    let swap = region.last_swap? as usize;
    let (newer, older) = (region.received[swap - 1], region.received[swap]);
    Some(format!("The peer got `{id}/{newer}` before the older `{id}/{older}`."))
}

fn loss(state: &State) -> String {
    let lost = state.total(|region| region.puts.lost.into());
    let losers = state.region_ids().filter(|&id| state[id].puts.lost > 0);
    let newest = listed(losers.map(|id| format!("`{id}/{}`", state[id].puts.newest_lost)));
    format!("Re-creating the peer dropped {} for good{} {newest}.", count(lost, "write"), agree(lost, ":", ", up to"))
}
