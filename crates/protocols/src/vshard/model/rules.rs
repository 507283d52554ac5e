//! What each step needs, and what it does.

use faultscope_engine::{Args, Key, Properties, Protocol, Set, StepError, VerbId, Verbs, require};

use super::decision::{Decision, Ruling};
use super::ids::{MessageId, ReplicasetId, RowId};
use super::outcome::{Outcome, Refusal};
use super::record::Status::{Active, Garbage, Sent};
use super::record::Storage;
use super::setup::{Fix, Mover, Vshard};
use super::state::State;
use super::step::{Step, Verb};
use super::transfer::{abandon_call, disconnect, drop_message};

impl Protocol for Vshard {
    type State = State;
    type Step = Step;
    type Outcome = Outcome;
    type Refusal = Refusal;

    fn start(&self) -> State {
        State::new(self.replicasets, self.first_rows())
    }

    fn parse(&self, verb: &str, args: &mut Args) -> Result<Step, StepError> {
        Step::parse(verb, args, self.replicasets, self.row_names)
    }

    #[inline(always)]
    fn verb(&self, step: Step) -> VerbId {
        Verb::from(step).into()
    }

    fn step_text(&self, step: Step) -> String {
        step.to_string()
    }

    #[inline(always)]
    fn candidates(&self, state: &State, mut offer: impl FnMut(Step)) {
        for rs in state.ids() {
            let storage = &state[rs];
            if storage.down {
                offer(Step::Restart(rs));
                continue;
            }
            match (storage.awaited, storage.status()) {
                (Some(id), _) => {
                    offer(Step::Deliver(id));
                    offer(Step::Timeout(id));
                    offer(Step::Lose(id));
                }
                (_, Some(Active)) => {
                    for to in state.ids().filter(|&to| to != rs) {
                        offer(Step::Send(rs, to));
                    }
                    for row in (0..self.row_names).map(RowId) {
                        if storage.rows.has(row) { offer(Step::Delete(row, rs)) } else { offer(Step::Write(row, rs)) }
                    }
                }
                (_, None) => {}
                _ if storage.is_mid_transfer() => offer(Step::Recover(rs)),
                _ if self.is_kept(storage) => offer(Step::Expire(rs)),
                _ => {
                    offer(Step::Gc(rs));
                    offer(Step::ForceActive(rs));
                }
            }
            offer(Step::Crash(rs));
            offer(Step::Restore(rs));
        }
        for stray in state.strays.iter() {
            offer(Step::Arrive(stray.id));
            offer(Step::Lose(stray.id));
        }
    }

    #[inline(always)]
    fn check(&self, state: &State, step: Step) -> Result<(), Refusal> {
        let up = |rs: ReplicasetId| require(!state[rs].down, Refusal::Down(rs));
        let active = |rs| up(rs).and(require(state[rs].is(Active), Refusal::NotActive(rs)));
        let idle = |rs| up(rs).and(state[rs].awaited.map_or(Ok(()), |id| Err(Refusal::Transferring(id))));
        let is_awaited = |id: MessageId| state[id.from()].awaited == Some(id);
        let exists = |id| require(is_awaited(id) || state.strays.get(id).is_some(), Refusal::NoMessage(id));
        match step {
            Step::Send(from, to) => {
                active(from)?;
                up(to)?;
                let unsettled = (self.mover == Mover::Rebalancer)
                    .then(|| state.find(|storage| storage.down || storage.is_mid_transfer()));
                unsettled.flatten().map_or(Ok(()), |rs| Err(Refusal::NotCalm(rs)))
            }
            Step::Write(row, rs) => active(rs).and(require(!state[rs].rows.has(row), Refusal::HasRow(rs, row))),
            Step::Delete(row, rs) => active(rs).and(require(state[rs].rows.has(row), Refusal::LacksRow(rs, row))),
            Step::Restart(rs) => require(state[rs].down, Refusal::Up(rs)),
            Step::Timeout(id) | Step::Deliver(id) if is_awaited(id) => Ok(()),
            Step::Timeout(id) | Step::Deliver(id) => exists(id).and(Err(Refusal::Stray(id))),
            Step::Arrive(id) => exists(id).and(require(!is_awaited(id), Refusal::Awaited(id))),
            Step::Lose(id) => exists(id),
            Step::Crash(rs) | Step::Restore(rs) => up(rs),
            Step::ForceActive(rs) => idle(rs).and(require(state[rs].is(Sent), Refusal::NotSent(rs))),
            Step::Expire(rs) => up(rs).and(require(self.is_kept(&state[rs]), Refusal::NotKept(rs))),
            Step::Recover(rs) => {
                idle(rs)?;
                require(state[rs].is_mid_transfer(), Refusal::NothingToRecover(rs))?;
                let ruling = self.rule(state, rs);
                require(ruling.verdict.is_some(), Refusal::Waits(ruling))
            }
            Step::Gc(rs) => {
                idle(rs)?;
                require(state[rs].is(Sent) || state[rs].is(Garbage), Refusal::NothingToCollect(rs))?;
                require(!self.is_kept(&state[rs]), Refusal::Kept(rs))
            }
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, step: Step) -> Outcome {
        match step {
            Step::Send(from, to) => self.send(state, from, to),
            Step::Write(row, rs) | Step::Delete(row, rs) => {
                let present = matches!(step, Step::Write(..));
                state[rs].rows.set(row, present);
                state.expected.set(row, present);
            }
            Step::Restart(rs) => state[rs].down = false,
            Step::Timeout(id) => abandon_call(state, id.from()),
            Step::Arrive(id) => {
                let message = state.strays.remove(id);
                let receipt = self.receive(&mut state[id.to()], message, true);
                state.decision = Some(Decision::Receipt(receipt));
                return Outcome::Received(receipt);
            }
            Step::Lose(id) => return Outcome::Lost { awaited: drop_message(state, id) },
            Step::Crash(rs) => {
                state[rs].down = true;
                return Outcome::Disconnected(disconnect(state, rs));
            }
            Step::ForceActive(rs) => {
                state[rs].set_status(Active);
                state.decision = None;
            }
            Step::Restore(rs) => {
                let disconnection = disconnect(state, rs);
                let owned = rs == ReplicasetId::FIRST;
                state[rs] = if owned { State::first_owner(self.first_rows()) } else { Storage::default() };
                state.decision = None;
                return Outcome::Disconnected(disconnection);
            }
            Step::Expire(rs) => state[rs].record = None,
            Step::Deliver(id) => return Outcome::Received(self.deliver(state, id)),
            Step::Recover(rs) => {
                let ruling = self.rule(state, rs);
                state[rs].set_status(ruling.verdict.expect("a recovery that waits is not enabled"));
                state.decision = Some(Decision::Recovery(ruling));
                return Outcome::Recovered(ruling);
            }
            Step::Gc(rs) => {
                if self.has(Fix::KeepRecords) {
                    state[rs].set_status(Garbage);
                } else {
                    state[rs].record = None;
                }
                return Outcome::Collected(std::mem::take(&mut state[rs].rows));
            }
        }
        Outcome::Done
    }

    #[inline]
    fn next_system_step(&self, state: &State) -> Option<Step> {
        let enabled = |step: &Step| self.check(state, *step).is_ok();
        let deliver = state.storages().iter().find_map(|storage| storage.awaited).map(Step::Deliver);
        deliver
            .or_else(|| state.ids().map(Step::Recover).find(enabled))
            .or_else(|| state.ids().map(Step::Gc).find(enabled))
    }

    #[inline]
    fn failing(&self, state: &State) -> Properties {
        let (mut owners, mut damaged, mut mid_transfer, mut all_up) = (0, false, false, true);
        for storage in state.storages() {
            owners += u8::from(storage.is(Active));
            damaged |= storage.is(Active) && storage.rows != state.expected;
            mid_transfer |= storage.is_mid_transfer();
            all_up &= !storage.down;
        }
        Set::of([owners > 1, damaged, owners == 0 && all_up, mid_transfer && all_up])
    }

    #[inline]
    fn key(&self, state: &State, key: &mut Key) {
        state.pack(key);
    }

    /// A scan for the newest record breaks ties by number, and `restore` gives the bucket back to rs1.
    #[inline]
    fn merged_key(&self, state: &State, spent: Verbs, key: &mut Key) {
        let may_restore = !spent.has(self.verb(Step::Restore(ReplicasetId::FIRST)));
        state.pack_unnamed(!self.has(Fix::ScanGenerations) && !may_restore, key);
    }
}

impl Vshard {
    /// The recoveries that wait while the system is at rest, so that no step of its own will end them.
    pub fn lasting_waits<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Ruling> + 'a {
        let at_rest = self.next_system_step(state).is_none();
        state.ids().filter(move |_| at_rest).filter_map(|rs| match self.check(state, Step::Recover(rs)) {
            Err(Refusal::Waits(ruling)) => Some(ruling),
            _ => None,
        })
    }
}
