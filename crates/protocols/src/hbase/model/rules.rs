//! What each step needs, and which effects it has.

use std::cmp::Reverse;

use faultscope_engine::{Args, Config, Fixes, Key, Properties, Protocol, Set, StepError, VerbId, Verbs, require};

use super::checker::{Decision, Hold, Question, can_push};
use super::outcome::{Outcome, Refusal};
use super::property::Property;
use super::region::{Escape, Phase, Region};
use super::state::State;
use super::step::{QueueId, RegionId, ServerId, Step, Verb};
use super::wal::{Entry, EntryKind};

pub struct Hbase {
    pub regions: u8,
    pub servers: u8,
    crash_while_opening: bool,
    first_barrier: u64,
    pub fixes: Fixes,
}

impl Hbase {
    pub fn new(config: &Config, fixes: Fixes) -> Hbase {
        Hbase {
            regions: config.number("regions") as u8,
            servers: config.number("servers") as u8,
            crash_while_opening: config.flag("crash_while_opening"),
            first_barrier: config.number("first_barrier"),
            fixes,
        }
    }
}

impl Protocol for Hbase {
    type State = State;
    type Step = Step;
    type Outcome = Outcome;
    type Refusal = Refusal;

    fn start(&self) -> State {
        State::new(self.regions, self.servers, self.first_barrier)
    }

    fn parse(&self, verb: &str, args: &mut Args) -> Result<Step, StepError> {
        Step::parse(verb, args, self.regions, self.servers)
    }

    #[inline(always)]
    fn verb(&self, step: Step) -> VerbId {
        Verb::from(step).into()
    }

    fn step_text(&self, step: Step) -> String {
        step.to_string()
    }

    fn candidates(&self, state: &State, mut offer: impl FnMut(Step)) {
        for region in state.region_ids() {
            match state[region].phase {
                Phase::Open(_) => {
                    offer(Step::Put(region));
                    offer(Step::PutFromPeer(region));
                    offer(Step::Flush(region));
                    state.server_ids().for_each(|server| offer(Step::Move(region, server)));
                }
                Phase::Opening(_) => offer(Step::Confirm(region)),
                _ => state.server_ids().for_each(|server| offer(Step::Open(region, server))),
            }
        }
        for server in state.server_ids() {
            offer(Step::Crash(server));
            offer(Step::Restart(server));
            for (incarnation, queue) in state[server].queues.iter().enumerate() {
                let id = QueueId::new(server, incarnation);
                match queue.owner {
                    _ if !queue.has_head() => {}
                    Some(_) => {
                        offer(Step::Ship(id));
                        offer(Step::CheckFails(id));
                    }
                    None => state.server_ids().for_each(|server| offer(Step::Claim(id, server))),
                }
            }
        }
        offer(Step::RecreatePeer);
    }

    #[inline(always)]
    fn check(&self, state: &State, step: Step) -> Result<(), Refusal> {
        let open = |region: RegionId| require(matches!(state[region].phase, Phase::Open(_)), Refusal::NotOpen(region));
        let none_opening = |server| match state.region_ids().find(|&id| state[id].phase == Phase::Opening(server)) {
            Some(region) => Err(Refusal::StillOpening(region)),
            None => Ok(()),
        };
        let owner = |id| match state.queue(id) {
            Some(queue) => require(queue.has_head(), Refusal::Drained).map(|()| queue.owner),
            None => Err(Refusal::NoSuchQueue),
        };
        match step {
            Step::Put(region) | Step::PutFromPeer(region) => open(region),
            Step::Flush(region) => {
                open(region).and(require(state[region].unflushed.is_some(), Refusal::NothingToFlush))
            }
            Step::Move(region, to) => {
                open(region).and(require(state[region].phase != Phase::Open(to), Refusal::AlreadyThere))
            }
            Step::Crash(_) if self.crash_while_opening => Ok(()),
            Step::Restart(server) | Step::Crash(server) => none_opening(server),
            Step::RecreatePeer => match self.next_system_step(state) {
                Some(next) => Err(Refusal::NotAtRest(next)),
                None => require(state.backlogged > 0, Refusal::NoBacklog),
            },
            Step::Open(region, server) => match state[region].phase {
                Phase::Open(_) | Phase::Opening(_) => Err(Refusal::HasServer),
                Phase::Closed(Some(target)) => require(target == server, Refusal::OtherTarget(target)),
                _ => Ok(()),
            },
            Step::Confirm(region) => require(matches!(state[region].phase, Phase::Opening(_)), Refusal::NotOpening),
            Step::Claim(queue, _) => match owner(queue)? {
                Some(owner) => Err(Refusal::Owned(owner)),
                None => state.region_ids().try_for_each(open),
            },
            Step::Ship(queue) => {
                owner(queue)?.ok_or(Refusal::Unowned)?;
                let (head, decision) = self.decide(state, queue);
                decision.hold.map_or(Ok(()), |hold| Err(Refusal::Held(head, hold)))
            }
            Step::CheckFails(queue) => {
                owner(queue)?.ok_or(Refusal::Unowned)?;
                require(self.decide(state, queue).1.hold.is_some(), Refusal::PassesAnyway)
            }
        }
    }

    fn apply(&self, state: &mut State, step: Step) -> Outcome {
        let mut outcome = Outcome::Done;
        match step {
            Step::Put(region) => {
                state.write(region, EntryKind::Put);
                state[region].add_put();
            }
            Step::Flush(region) => state.flush(region),
            Step::Move(region, to) => {
                outcome = Outcome::Closed { from: state.host(region), flushed: state[region].unflushed.is_some() };
                state.close(region, Some(to));
            }
            Step::Restart(server) => outcome = state.restart(server),
            Step::Crash(server) => outcome = state.crash(server),
            Step::RecreatePeer => outcome = state.recreate_peer(),
            Step::Open(region, server) => outcome = state.open(region, server),
            Step::Confirm(region) => outcome = state.confirm(region),
            Step::Claim(queue, server) => state.claim(queue, server),
            Step::Ship(queue) => outcome = self.ship(state, queue),
            Step::PutFromPeer(region) => {
                state.write(region, EntryKind::PutFromPeer);
                state[region].unflushed = Some(state[region].seq);
            }
            Step::CheckFails(queue) => {
                state.forget_head(queue);
                outcome = self.ship(state, queue);
                // It may have been asleep on the head that has now gone.
                state.awake.push(Reverse(queue));
            }
        }
        self.tidy_heaps(state);
        outcome
    }

    fn next_system_step(&self, state: &State) -> Option<Step> {
        let confirm =
            |region: RegionId| matches!(state[region].phase, Phase::Opening(_)).then_some(Step::Confirm(region));
        let open = |region: RegionId| match state[region].phase {
            Phase::Closed(Some(target)) => Some(Step::Open(region, target)),
            Phase::Closed(None) | Phase::AbnormallyClosed => Some(Step::Open(region, ServerId(0))),
            Phase::Open(_) | Phase::Opening(_) => None,
        };
        // Past the first two, every region is open: any orphan can be claimed, and no head is held for an opening.
        (state.region_ids().find_map(confirm))
            .or_else(|| state.region_ids().find_map(open))
            .or_else(|| state.orphans.peek().map(|queue| Step::Claim(queue.0, ServerId(0))))
            .or_else(|| state.awake.peek().map(|queue| Step::Ship(queue.0)))
    }

    fn failing(&self, state: &State) -> Properties {
        Properties::EMPTY
            .with(Property::NotStuck, state.backlogged > 0)
            .with(Property::InOrder, state.regions.iter().any(|region| region.is_out_of_order()))
            .with(Property::NothingLost, state.regions.iter().any(|region| region.puts.lost > 0))
    }

    fn key(&self, state: &State, key: &mut Key) {
        state.pack(key);
    }

    fn merged_key(&self, state: &State, spent: Verbs, key: &mut Key) {
        let stops = [Step::Crash(ServerId(0)), Step::Restart(ServerId(0))];
        state.pack_unnamed(stops.iter().any(|&stop| !spent.has(self.verb(stop))), key);
    }
}

impl Hbase {
    /// Nothing can move, and some queue still has a head.
    pub fn is_stuck(&self, state: &State) -> bool {
        state.backlogged > 0 && self.next_system_step(state).is_none()
    }

    /// What the reader of a queue asks about its head.
    #[inline(always)]
    pub(crate) fn question(state: &State, queue: QueueId) -> (Entry, Question<'_>) {
        let head = state.unshipped(queue)[0];
        let region = &state[head.region];
        let follows_last = state[queue].follows_last(state[queue].next, &head);
        let opening = matches!(region.phase, Phase::Opening(_));
        (head, Question { barriers: &region.barriers, id: head.id, pushed: region.pushed, follows_last, opening })
    }

    /// The head of a queue that has one, and the check's answer for it.
    #[inline]
    pub fn decide(&self, state: &State, queue: QueueId) -> (Entry, Decision) {
        let (head, question) = Hbase::question(state, queue);
        let is_filtered = head.kind == EntryKind::PutFromPeer;
        (head, if is_filtered { Decision::default() } else { can_push(question, self.fixes) })
    }

    /// The id of the region's last entry that passed only because of a fix, and the check's answer for it.
    pub fn release(&self, region: &Region) -> Option<(u64, Decision)> {
        let question = region.released()?;
        Some((question.id, can_push(question, self.fixes)))
    }

    #[inline]
    fn ship(&self, state: &mut State, queue: QueueId) -> Outcome {
        let (entry, decision) = self.decide(state, queue);
        let reader = state[queue].owner.expect("only an owned queue ships");
        if entry.kind == EntryKind::PutFromPeer {
            state.pass_head(queue);
            return Outcome::Filtered { entry, reader };
        }
        if decision.fix.is_some() && decision.hold.is_none() {
            Hbase::credit_fix(state, queue);
        }
        let pushed_before = state[entry.region].pushed;
        state.ship(queue, entry);
        Outcome::Shipped { entry, reader, decision, pushed_before }
    }

    /// Remembers a head that a fix lets through, if the check without one would refuse it.
    fn credit_fix(state: &mut State, queue: QueueId) {
        let (head, question @ Question { barriers, id, pushed, opening, .. }) = Hbase::question(state, queue);
        if can_push(question, Set::EMPTY).hold.is_some() {
            state[head.region].escape = Some(Escape::Fix { id, pushed, barriers: barriers.len() as u32, opening });
        }
    }

    /// Makes the first of each heap the queue that `settle` should take, so that finding it needs no scan.
    fn tidy_heaps(&self, state: &mut State) {
        while state.orphans.peek().is_some_and(|queue| !state[queue.0].has_head() || state[queue.0].owner.is_some()) {
            state.orphans.pop();
        }
        while let Some(&Reverse(queue)) = state.awake.peek() {
            if state[queue].has_head() && state[queue].owner.is_some() {
                let (head, decision) = self.decide(state, queue);
                let Some(Hold::PreviousRange { needs }) = decision.hold else { return };
                state[head.region].asleep.push(Reverse((needs, queue)));
            }
            while state.awake.peek() == Some(&Reverse(queue)) {
                state.awake.pop();
            }
        }
    }
}
