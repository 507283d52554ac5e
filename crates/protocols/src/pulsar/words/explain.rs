//! Pulsar for the page: its changed values, buttons and charts. The sentences are in `telling`.

use faultscope_engine::FixId;
use faultscope_engine::PropertyId;
use serde::Serialize;

use super::{reasons, sequence, telling};
use crate::pulsar::model::rules::Refusal;
use crate::pulsar::model::{CheckLine, ConsumerId, Fix, Outcome, Phase, Pulsar, State, Step};
use faultscope_engine::words::{count, grouped, or_none};
use faultscope_engine::{Alarm, Event, Explain, Moment, Offer, Reason, Stroke, Tone, Track};

const QUEUE_CHART: &str = "waitingCursors length";
const ENTRIES_CHART: &str = "Entries";

impl Pulsar {
    /// Connects or disconnects a consumer, whichever can happen.
    pub fn toggle(state: &State, consumer: ConsumerId) -> Step {
        if state.is_connected(consumer) { Step::Disconnect(consumer) } else { Step::Connect(consumer) }
    }

    /// A consumer that comes and goes a thousand times. A switch needs a standby, so c1 joins first if there is none.
    pub fn rounds(&self, state: &State) -> Offer {
        let flapping = ConsumerId(state.active().map_or(0, |active| active.0).max(1).min(self.consumers - 1));
        let alone = flapping.0 > 0 && !(0..flapping.0).any(|lower| state.is_connected(ConsumerId(lower)));
        let standby = if alone { "connect c1, settle, " } else { "" };
        let steps = format!("{standby}repeat 1000: connect {flapping}; settle; disconnect {flapping}; settle");
        Offer::new("1,000 rounds", steps)
    }
}

impl Explain for Pulsar {
    fn facts(&self, state: &State) -> impl Serialize {
        super::facts::Facts::of(self, state)
    }

    fn fields(&self, state: &State, _step: Option<Step>) -> Vec<(String, String)> {
        let mut fields = Vec::new();
        let mut field = |name: &str, value: String| fields.push((name.to_owned(), value));
        field("waitingCursors", grouped(state.queued.into()));
        field("waitingReadOp", or_none(state.op_in(Phase::Waiting)));
        field("reading", or_none(state.op_in(Phase::Reading)));
        field("pool", or_none(state.pool));
        field("active", or_none(state.active()));
        field("timers", grouped(state.timers.len() as u64));
        field("check's next", state.running.map_or("none", |running| running.next.verb()).into());
        field("wake-up tasks", grouped(state.notifications.into()));
        field("entries", grouped(state.entries.into()));
        field("readPosition", state.read_position.to_string());
        field("markDelete", state.mark_delete().to_string());
        field("staleClaims", grouped(state.stale_claims.into()));
        field("repeats", grouped(state.repeats));
        for consumer in self.consumer_ids() {
            field(consumer.name(), if state.is_connected(consumer) { "connected" } else { "away" }.into());
            field(&format!("{consumer} received"), grouped(state.received[consumer.index()]));
        }
        fields
    }

    fn introduce(&self) -> String {
        let consumers = count(self.consumers.into(), "consumer");
        format!("An empty topic has one Failover subscription, with {consumers} yet to connect.")
    }

    fn tell(&self, state: &State, step: Step, outcome: &Outcome) -> String {
        telling::tell(self, state, step, outcome)
    }

    fn refuse(&self, state: &State, _step: Step, refusal: &Refusal) -> String {
        telling::refuse(state, *refusal)
    }

    fn alarm(&self, state: &State, property: PropertyId) -> Alarm {
        telling::alarm(state, property)
    }

    fn reasons(moment: &Moment<Pulsar>) -> Vec<Reason> {
        reasons::of(moment)
    }

    fn offers(&self, state: &State) -> Vec<Offer> {
        let mut offers: Vec<Offer> = self.consumer_ids().map(|id| Offer::step(&Pulsar::toggle(state, id))).collect();
        offers.push(self.rounds(state));
        let line = Step::Check(state.next_check_line().unwrap_or(CheckLine::Look));
        for step in [Step::Publish, Step::Ack, Step::Read, line, Step::Notify, Step::Complete] {
            offers.push(Offer::step(&step));
        }
        offers
    }

    fn tracks(&self) -> Vec<Track> {
        let track =
            |chart: &str, label: &str, tone, stroke| Track { chart: chart.into(), label: label.into(), tone, stroke };
        vec![
            track(QUEUE_CHART, "queued", Tone::Accent, Stroke::Solid),
            track(QUEUE_CHART, "parked reads", Tone::Good, Stroke::Dashed),
            track(ENTRIES_CHART, "published", Tone::Accent, Stroke::Solid),
            track(ENTRIES_CHART, "readPosition", Tone::Good, Stroke::Dashed),
        ]
    }

    fn sample(&self, state: &State, values: &mut Vec<u64>) {
        let parked = state.op_in(Phase::Waiting).is_some();
        values.extend([state.queued.into(), u64::from(parked), state.entries.into(), state.read_position.into()]);
    }

    fn lifelines(&self) -> Vec<String> {
        sequence::LIFELINES.iter().map(|&name| name.to_owned()).collect()
    }

    fn shade(&self, state: &State, lifeline: usize) -> Option<faultscope_engine::Status> {
        sequence::shade(self, state, lifeline)
    }

    fn events(&self, state: &State, step: Step, outcome: &Outcome) -> Vec<Event> {
        sequence::events(state, step, outcome)
    }

    fn inner_steps(outcome: &Outcome) -> Vec<Step> {
        let Outcome::Switched(switch) = outcome else { return Vec::new() };
        switch.waited_for.iter().map(|line| Step::Check(CheckLine::ALL[line])).collect()
    }

    fn dormant(&self, _state: &State, fix: FixId) -> Option<String> {
        let is = |other: Fix| fix == other.into();
        let about_stale_claims = is(Fix::OpId) || is(Fix::CopyPosition);
        if self.delay_ms == 0 && (about_stale_claims || is(Fix::CancelCheck)) {
            return Some("With no delay, no check outlives its wait.".into());
        }
        (about_stale_claims && !self.recycler).then(|| "With the recycler off, no object is used twice.".into())
    }
}
