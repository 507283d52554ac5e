//! What each step needs, and what it does.

use super::Status::{Active, Garbage, Sending, Sent};
use super::recovery::TIE_VERDICTS;
use super::{
    Decision, Generation, Message, MessageId, Part, Receipt, Record, ReplicasetId, RowId, Rows, Ruling, State, Status,
    Step, Storage,
};
use faultscope_engine::Fixes;
use faultscope_engine::{Args, Config, Key, Properties, Protocol, Set, StepError, VerbId, require};

/// A crash names this many of the messages that it drops, and counts the rest.
const NAMED_DROPS: usize = 12;

/// In the order of the spec's fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fix {
    Versions,
    KeepRecords,
    CheckDataVersion,
    ScanCluster,
    SentFirst,
    ScanGenerations,
    ScanIfOlder,
}

/// In the order of the spec's properties.
#[derive(Clone, Copy)]
pub enum Property {
    SingleOwner,
    DataIntact,
    Owned,
    TransfersEnd,
}

impl Property {
    pub const ALL: [Property; 4] =
        [Property::SingleOwner, Property::DataIntact, Property::Owned, Property::TransfersEnd];
}

pub struct Vshard {
    pub replicasets: u8,
    /// One more than the rows at the start.
    pub row_names: u8,
    pub(crate) rebalancer: bool,
    pub(crate) tie: Option<Status>,
    fixes: Fixes,
}

pub enum Outcome {
    /// The state after the step says all.
    Done,
    Lost {
        awaited: bool,
    },
    Crashed {
        strayed: Option<MessageId>,
        dropped: u32,
        named: [Option<MessageId>; NAMED_DROPS],
    },
    Received(Receipt),
    Recovered(Ruling),
    Collected(Rows),
}

#[derive(Clone, Copy)]
pub enum Refusal {
    Down(ReplicasetId),
    Up(ReplicasetId),
    NotActive(ReplicasetId),
    /// The rebalancer waits for this replicaset.
    NotCalm(ReplicasetId),
    HasRow(ReplicasetId, RowId),
    LacksRow(ReplicasetId, RowId),
    NoMessage(MessageId),
    Stray(MessageId),
    Awaited(MessageId),
    Transferring(MessageId),
    NothingToRecover(ReplicasetId),
    Waits(Ruling),
    NothingToCollect(ReplicasetId),
    Kept(ReplicasetId),
    NotKept(ReplicasetId),
}

impl Vshard {
    pub fn new(config: &Config, fixes: Fixes) -> Vshard {
        Vshard {
            replicasets: config.number("replicasets") as u8,
            row_names: config.number("rows") as u8 + 1,
            rebalancer: config.number("mover") == 1,
            tie: TIE_VERDICTS[config.number("tie") as usize],
            fixes,
        }
    }
}

crate::ids::stands_for!(Fix => FixId);
crate::ids::stands_for!(Property => PropertyId);

impl Protocol for Vshard {
    type State = State;
    type Step = Step;
    type Outcome = Outcome;
    type Refusal = Refusal;

    fn start(&self) -> State {
        State::new(self.replicasets, Rows::first(self.row_names - 1))
    }

    fn parse(&self, verb: &str, args: &mut Args) -> Result<Step, StepError> {
        Step::parse(verb, args, self.replicasets, self.row_names)
    }

    #[inline(always)]
    fn verb(&self, step: Step) -> VerbId {
        VerbId(step.verb())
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
                _ => offer(Step::Gc(rs)),
            }
            offer(Step::Crash(rs));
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
                let unsettled =
                    self.rebalancer.then(|| state.find(|storage| storage.down || storage.is_mid_transfer()));
                unsettled.flatten().map_or(Ok(()), |rs| Err(Refusal::NotCalm(rs)))
            }
            Step::Write(row, rs) => active(rs).and(require(!state[rs].rows.has(row), Refusal::HasRow(rs, row))),
            Step::Delete(row, rs) => active(rs).and(require(state[rs].rows.has(row), Refusal::LacksRow(rs, row))),
            Step::Restart(rs) => require(state[rs].down, Refusal::Up(rs)),
            Step::Timeout(id) | Step::Deliver(id) if is_awaited(id) => Ok(()),
            Step::Timeout(id) | Step::Deliver(id) => exists(id).and(Err(Refusal::Stray(id))),
            Step::Arrive(id) => exists(id).and(require(!is_awaited(id), Refusal::Awaited(id))),
            Step::Lose(id) => exists(id),
            Step::Crash(rs) => up(rs),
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
            Step::Crash(rs) => return crash(state, rs),
            Step::Expire(rs) => state[rs].record = None,
            Step::Deliver(id) => return Outcome::Received(self.deliver(state, id)),
            Step::Recover(rs) => {
                let ruling = self.rule(state, rs);
                state[rs].set_status(ruling.verdict.expect("a recovery that waits is not enabled"));
                state.decision = Some(Decision::Recovery(ruling));
                return Outcome::Recovered(ruling);
            }
            Step::Gc(rs) => {
                match self.has(Fix::KeepRecords) {
                    true => state[rs].set_status(Garbage),
                    false => state[rs].record = None,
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
}

impl Vshard {
    #[inline(always)]
    pub fn has(&self, fix: Fix) -> bool {
        self.fixes.has(fix)
    }

    /// Whether the record is there only so that its generation is remembered.
    #[inline(always)]
    pub fn is_kept(&self, storage: &Storage) -> bool {
        self.has(Fix::KeepRecords) && storage.is(Garbage) && storage.rows.is_empty()
    }

    #[inline]
    fn send(&self, state: &mut State, from: ReplicasetId, to: ReplicasetId) {
        let generation = Generation(state[from].generation().0 + u16::from(self.has(Fix::Versions)));
        state[from].record = Some(Record { status: Sending, destination: Some(to), generation });
        let part = state[from].rows.lowest().map_or(Part::Empty, Part::Row);
        state[from].awaited = Some(state.number_transfer(from, to, part));
    }

    #[inline]
    fn deliver(&self, state: &mut State, id: MessageId) -> Receipt {
        let (from, to) = (id.from(), id.to());
        let message = Message { id, generation: state[from].generation() };
        let receipt = self.receive(&mut state[to], message, false);
        let sender = &mut state[from];
        sender.awaited = None;
        let next = match id.part() {
            _ if receipt.rejection.is_some() => {
                state.decision = Some(Decision::Receipt(receipt));
                return receipt;
            }
            Part::Last => {
                sender.set_status(Sent);
                return receipt;
            }
            Part::Row(row) => sender.rows.without(Rows::first(row.0 + 1)).lowest().map_or(Part::Last, Part::Row),
            Part::Empty => Part::Last,
        };
        if next == Part::Last && self.has(Fix::SentFirst) {
            sender.set_status(Sent);
        }
        sender.awaited = Some(MessageId::new(from, to, id.number(), next));
        receipt
    }
}

/// The sender stops waiting, but its message lives on.
#[inline]
fn abandon_call(state: &mut State, from: ReplicasetId) {
    if let Some(message) = state.awaited(from) {
        state[from].awaited = None;
        state.strays.insert(message);
    }
}

/// Returns whether its sender was waiting for it.
fn drop_message(state: &mut State, id: MessageId) -> bool {
    let awaited = state[id.from()].awaited.take_if(|awaited| *awaited == id).is_some();
    if !awaited {
        state.strays.remove(id);
    }
    awaited
}

fn crash(state: &mut State, rs: ReplicasetId) -> Outcome {
    let strayed = state[rs].awaited;
    state[rs].down = true;
    abandon_call(state, rs);
    let (mut dropped, mut named) = (0, [None; NAMED_DROPS]);
    for from in state.ids() {
        while let Some(id) = state[from].awaited.filter(|id| id.to() == rs).or_else(|| state.oldest_stray(from, rs)) {
            drop_message(state, id);
            if let Some(slot) = named.get_mut(dropped as usize) {
                *slot = Some(id);
            }
            dropped += 1;
        }
    }
    Outcome::Crashed { strayed, dropped, named }
}
