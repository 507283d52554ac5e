//! What each step needs, and what the dispatcher and the ledger do. The cursor's side is in `wait`.

use faultscope_engine::{Args, Key, Properties, Protocol, Set, StepError, VerbId, require};

use super::op::Phase;
use super::outcome::{Delivery, Intruder, NearMiss, Outcome, Refusal, Switch};
use super::setup::{Fix, Lock, Pulsar};
use super::state::State;
use super::step::{CheckLine, ConsumerId, Step};

impl Pulsar {
    /// `scheduleReadOnActiveConsumer`, if the active consumer is no longer `before`.
    fn switch(&self, state: &mut State, before: Option<ConsumerId>) -> Outcome {
        let active = state.active();
        if active == before {
            state.recent.near_miss = Some(NearMiss::Standby);
            return Outcome::Done;
        }
        let mut switch = Switch::default();
        self.cancel(state, &mut switch);
        match active {
            None => switch.unqueued = !self.has(Fix::CursorOwnsWait) && state.remove_one(),
            Some(_) => switch.rewound = state.op.is_none() && state.rewind(),
        }
        if let Some(ending) = state.recent.ending.as_mut().filter(|_| switch.cancelled.is_some()) {
            ending.unqueued = switch.unqueued;
        }
        state.recent.near_miss = match (before, active) {
            (None, _) => state.recent.near_miss,
            (_, None) => switch.unqueued.then_some(NearMiss::LastToLeave),
            _ => switch.cancelled.is_none().then_some(NearMiss::NothingParked),
        };
        Outcome::Switched(switch)
    }

    fn complete(&self, state: &mut State) -> Outcome {
        let op = state.op.expect("a read is under way");
        self.recycle(state);
        let Some(to) = op.consumer.filter(|&consumer| state.active() == Some(consumer)) else {
            state.rewind();
            return Outcome::Discarded;
        };
        let first = op.position.max(state.acked);
        let delivery = Delivery { to, first, fresh: state.read_position, end: state.entries };
        state.received[to.index()] += u64::from(delivery.end - first);
        if first < delivery.fresh {
            state.repeats += u64::from(delivery.fresh - first);
            state.recent.repeat = Some(delivery);
        }
        let fresh = std::mem::replace(&mut state.recent.sent, state.entries);
        state.recent.resent = (delivery.fresh < fresh).then_some(Delivery { first: delivery.fresh, fresh, ..delivery });
        state.read_position = state.entries;
        Outcome::Delivered(delivery)
    }
}

impl Protocol for Pulsar {
    type State = State;
    type Step = Step;
    type Outcome = Outcome;
    type Refusal = Refusal;

    fn start(&self) -> State {
        State::default()
    }

    fn parse(&self, verb: &str, args: &mut Args) -> Result<Step, StepError> {
        Step::parse(verb, args, self.consumers)
    }

    #[inline(always)]
    fn verb(&self, step: Step) -> VerbId {
        step.verb().into()
    }

    fn step_text(&self, step: Step) -> String {
        step.to_string()
    }

    #[inline]
    fn candidates(&self, state: &State, mut offer: impl FnMut(Step)) {
        for consumer in self.consumer_ids() {
            offer(if state.is_connected(consumer) { Step::Disconnect(consumer) } else { Step::Connect(consumer) });
        }
        offer(Step::Publish);
        offer(Step::Ack);
        offer(if state.op.is_some() { Step::Complete } else { Step::Read });
        if let Some(line) = state.next_check_line() {
            offer(Step::Check(line));
        }
        offer(Step::Notify);
    }

    #[inline]
    fn check(&self, state: &State, step: Step) -> Result<(), Refusal> {
        match step {
            Step::Connect(consumer) => require(!state.is_connected(consumer), Refusal::AlreadyConnected(consumer)),
            Step::Disconnect(consumer) => require(state.is_connected(consumer), Refusal::NotConnected(consumer)),
            Step::Publish => Ok(()),
            Step::Ack => {
                require(state.active().is_some(), Refusal::NobodyActive)?;
                require(state.read_position > state.acked, Refusal::NothingToAck)?;
                require(state.op.is_none_or(|op| op.consumer == state.active()), Refusal::OthersRead)
            }
            Step::Read => {
                require(state.active().is_some(), Refusal::NobodyActive)?;
                require(state.op.is_none(), Refusal::ReadPending)?;
                self.lock(state).map_or(Ok(()), |lock| Err(Refusal::Locked(lock)))
            }
            Step::Check(line) => {
                let next = state.next_check_line().ok_or(Refusal::NoCheck)?;
                require(line == next, Refusal::OtherLineFirst(next))
            }
            Step::Notify => require(state.notifications > 0, Refusal::NoNotification),
            Step::Complete => {
                require(state.op_in(Phase::Reading).is_some(), Refusal::NotReading)?;
                require(state.notifications == 0, Refusal::NotifyFirst)?;
                require(self.lock(state) != Some(Lock::Dispatcher), Refusal::Locked(Lock::Dispatcher))
            }
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, step: Step) -> Outcome {
        let active = state.active();
        match step {
            Step::Connect(consumer) => {
                state.connected |= 1 << consumer.0;
                self.switch(state, active)
            }
            Step::Disconnect(consumer) => {
                state.connected &= !(1 << consumer.0);
                if let Some(op) = &mut state.op {
                    op.consumer.take_if(|owner| *owner == consumer);
                }
                self.switch(state, active)
            }
            Step::Publish => {
                let woken = std::mem::take(&mut state.queued);
                state.entries += 1;
                state.notifications += woken;
                state.intrude(Intruder::Publish);
                if woken > 1 {
                    state.recent.near_miss = Some(NearMiss::Drained);
                }
                Outcome::Published { woken }
            }
            Step::Ack => {
                state.acked = state.read_position;
                Outcome::Done
            }
            Step::Read => Outcome::Created { reused: self.read_or_wait(state) },
            Step::Check(line) => Outcome::Ran(self.run_check(state, line)),
            Step::Notify => Outcome::Notified { woke: self.notify(state) },
            Step::Complete => self.complete(state),
        }
    }

    #[inline]
    fn next_system_step(&self, state: &State) -> Option<Step> {
        match state.running {
            Some(running) => Some(Step::Check(running.next)),
            None => [Step::Notify, Step::Complete, Step::Read, Step::Check(CheckLine::Look)]
                .into_iter()
                .find(|&step| self.check(state, step).is_ok()),
        }
    }

    #[inline]
    fn failing(&self, state: &State) -> Properties {
        let unserved = state.active().is_some() && state.has_more();
        Set::of([state.queued > 1, state.stale_claims > 0, state.repeats > 0, unserved])
    }

    #[inline]
    fn key(&self, state: &State, key: &mut Key) {
        state.pack(self.has(Fix::CopyPosition), key);
    }
}
