use faultscope_engine::Named;
use serde::Serialize;

use crate::pulsar::model::op::Phase;
use crate::pulsar::model::setup::Pulsar;
use crate::pulsar::model::state::State;
use crate::pulsar::model::step::ConsumerId;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    last_confirmed_entry: i64,
    waiting_cursors_count: u64,
    pending_notifications: u64,
    cursor: CursorFacts,
    consumers: Vec<String>,
    active_consumer: Option<String>,
    op: Option<OpFacts>,
    pool: Vec<String>,
    timers: TimerFacts,
    check: Option<CheckFacts>,
    received: Named<u64>,
    stale_claims: u64,
    repeats: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CursorFacts {
    mark_delete_position: i64,
    read_position: u64,
    waiting_read_op: bool,
    pending_read_ops: u64,
    subscription_have_pending_read: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OpFacts {
    object: String,
    id: u64,
    read_position: u64,
    consumer: Option<String>,
}

#[derive(Serialize)]
struct TimerFacts {
    pending: u64,
    stale: u64,
}

#[derive(Serialize)]
struct CheckFacts {
    object: String,
    id: u64,
    next: &'static str,
    stale: bool,
}

impl Facts {
    pub fn of(rules: &Pulsar, state: &State) -> Facts {
        let name = |consumer: ConsumerId| consumer.name().to_owned();
        Facts {
            last_confirmed_entry: i64::from(state.entries) - 1,
            waiting_cursors_count: state.queued.into(),
            pending_notifications: state.notifications.into(),
            cursor: CursorFacts {
                mark_delete_position: state.mark_delete(),
                read_position: state.read_position.into(),
                waiting_read_op: state.op_in(Phase::Waiting).is_some(),
                pending_read_ops: state.op_in(Phase::Reading).is_some().into(),
                subscription_have_pending_read: state.op.is_some(),
            },
            consumers: rules.consumer_ids().filter(|&consumer| state.is_connected(consumer)).map(name).collect(),
            active_consumer: state.active().map(name),
            op: state.op.map(|op| OpFacts {
                object: op.object.to_string(),
                id: op.id.0.into(),
                read_position: op.position.into(),
                consumer: op.consumer.map(name),
            }),
            pool: state.pool.map_or_else(Vec::new, |object| vec![object.to_string()]),
            timers: TimerFacts { pending: state.timers.len() as u64, stale: state.stale_timers() as u64 },
            check: state.running.map(|running| CheckFacts {
                object: running.check.object.to_string(),
                id: running.check.id.0.into(),
                next: running.next.verb(),
                stale: state.is_stale(running.check),
            }),
            received: Named(rules.consumer_ids().map(|id| (name(id), state.received[id.index()])).collect()),
            stale_claims: state.stale_claims.into(),
            repeats: state.repeats,
        }
    }
}
