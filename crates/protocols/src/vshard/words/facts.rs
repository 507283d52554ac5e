use faultscope_engine::Named;
use serde::Serialize;

use crate::vshard::model::ids::ReplicasetId;
use crate::vshard::model::record::{Message, Rows, Status};
use crate::vshard::model::state::State;

#[derive(Serialize)]
pub struct Facts {
    replicasets: Named<ReplicasetFacts>,
    messages: Vec<MessageFacts>,
    owners: Vec<String>,
    expected_rows: Vec<String>,
}

#[derive(Serialize)]
struct ReplicasetFacts {
    up: bool,
    status: Option<&'static str>,
    destination: Option<String>,
    generation: u64,
    rows: Vec<String>,
    transferring: bool,
}

#[derive(Serialize)]
struct MessageFacts {
    name: String,
    generation: u64,
    stray: bool,
}

fn row_names(rows: Rows) -> Vec<String> {
    rows.iter().map(|row| row.to_string()).collect()
}

impl Facts {
    pub fn of(state: &State) -> Facts {
        let replicaset = |rs: ReplicasetId| {
            let storage = &state[rs];
            ReplicasetFacts {
                up: !storage.down,
                status: storage.status().map(<&str>::from),
                destination: storage.record.and_then(|record| record.destination).map(|rs| rs.to_string()),
                generation: storage.generation().0.into(),
                rows: row_names(storage.rows),
                transferring: storage.awaited.is_some(),
            }
        };
        let awaited = state.ids().filter_map(|rs| state.awaited(rs));
        let mut messages: Vec<Message> = state.strays.iter().copied().chain(awaited).collect();
        messages.sort_by_key(|message| message.id.rank());
        let message = |&Message { id, generation }: &Message| MessageFacts {
            name: id.to_string(),
            generation: generation.0.into(),
            stray: state[id.from()].awaited != Some(id),
        };
        Facts {
            replicasets: Named(state.ids().map(|rs| (rs.to_string(), replicaset(rs))).collect()),
            messages: messages.iter().map(message).collect(),
            owners: state.names_where(|storage| storage.is(Status::Active)),
            expected_rows: row_names(state.expected),
        }
    }
}
