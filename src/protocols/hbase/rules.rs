//! What each step needs, and what it does.

use std::cmp::Reverse;

use super::checker::{Decision, Hold, Question, can_push};
use super::state::{Entry, EntryKind, Phase, Queue, State};
use super::step::{MOST, QueueId, RegionId, ServerId, Step};
use crate::engine::{Args, Config, Key, Protocol, Set, Spec};

pub struct Hbase {
    pub regions: u8,
    pub servers: u8,
    crash_while_opening: bool,
    pub fixes: Set,
}

pub enum Outcome {
    /// The state after the step says all.
    Done,
    Stopped {
        regions: Set,
    },
    Opened {
        replayed: Option<u64>,
    },
    Confirmed {
        new_barrier: bool,
    },
    Shipped {
        entry: Entry,
        reader: ServerId,
        decision: Decision,
        pushed_before: u64,
    },
    Recreated {
        lost: u32,
    },
}

#[derive(Clone, Copy)]
pub enum Refusal {
    NotOpen(RegionId),
    NothingToFlush,
    AlreadyThere,
    StillOpening(RegionId),
    NotAtRest(Step),
    NoBacklog,
    HasServer,
    OtherTarget(ServerId),
    NotOpening,
    NoSuchQueue,
    Drained,
    Owned(ServerId),
    Unowned,
    Held(Entry, Hold),
}

fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

impl Protocol for Hbase {
    type State = State;
    type Step = Step;
    type Outcome = Outcome;
    type Refusal = Refusal;

    const SPEC: &'static Spec = &super::spec::SPEC;

    fn new(config: &Config, fixes: Set) -> Hbase {
        Hbase {
            regions: config.number("regions") as u8,
            servers: config.number("servers") as u8,
            crash_while_opening: config.flag("crash_while_opening"),
            fixes,
        }
    }

    fn start(&self) -> State {
        State::new(self.regions, self.servers)
    }

    fn parse(&self, verb: &str, args: &mut Args) -> Result<Step, String> {
        Step::parse(verb, args, self.regions, self.servers)
    }

    #[inline(always)]
    fn verb(step: Step) -> usize {
        step.verb()
    }

    fn candidates(&self, state: &State, mut offer: impl FnMut(Step)) {
        for region in state.region_ids() {
            match state[region].phase {
                Phase::Open(_) => {
                    offer(Step::Put(region));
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
                    Some(_) => offer(Step::Ship(id)),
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
            Step::Put(region) => open(region),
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
            Step::Move(region, to) => state.close(region, Some(to)),
            Step::Restart(server) => outcome = state.stop(server, |state, region| state.close(region, None)),
            Step::Crash(server) => {
                outcome = state.stop(server, |state, region| state[region].phase = Phase::AbnormallyClosed);
            }
            Step::RecreatePeer => outcome = state.recreate_peer(),
            Step::Open(region, server) => outcome = state.open(region, server),
            Step::Confirm(region) => outcome = state.confirm(region),
            Step::Claim(queue, server) => state.claim(queue, server),
            Step::Ship(queue) => {
                let (entry, decision) = self.decide(state, queue);
                let reader = state[queue].owner.expect("only an owned queue ships");
                outcome = Outcome::Shipped { entry, reader, decision, pushed_before: state[entry.region].pushed };
                state.ship(queue, entry);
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

    fn failing(&self, state: &State) -> Set {
        Set::of([
            state.backlogged > 0,
            state.regions.iter().any(|region| region.reordered || region.overtaken().is_some()),
            state.regions.iter().any(|region| region.lost() > 0),
        ])
    }

    /// Shipped entries are left out: all that they decide is whether the next one follows its reader's `last`.
    fn key(&self, state: &State, key: &mut Key) {
        let server = |server: Option<ServerId>| server.map_or(0, |server| server.0 + 1);
        for region in &state.regions {
            let phase = match region.phase {
                Phase::Open(host) => host.0,
                Phase::Opening(host) => 8 + host.0,
                Phase::Closed(target) => 16 + server(target),
                Phase::AbnormallyClosed => 24,
            };
            key.byte(phase | u8::from(region.reordered) << 5 | u8::from(region.lost() > 0) << 6);
            for number in [region.seq, region.floor, region.unflushed.unwrap_or(0), region.pushed] {
                key.number(number);
            }
            key.number(region.newest_received);
            // Every region's first barrier is the same, and none is 0.
            region.barriers[1..].iter().for_each(|&barrier| key.number(barrier));
            key.byte(0);
        }
        for host in &state.servers {
            key.number(host.queues.len() as u64);
            for queue in &host.queues {
                key.number(u64::from(queue.end - queue.next) << 3 | u64::from(server(queue.owner)));
                for (index, entry) in (queue.next..).zip(&host.wal[queue.next as usize..queue.end as usize]) {
                    let follows = queue.follows_last(index, entry);
                    key.byte(entry.region.0 | (entry.kind as u8) << 3 | u8::from(follows) << 6);
                    key.number(entry.id);
                }
            }
        }
        // Whether each region's next entry would follow its reader's `last`.
        let follows = |region: RegionId| u8::from(state.next_entry_follows(region)) << region.0;
        key.byte(state.region_ids().map(follows).sum());
    }
}

impl Hbase {
    /// What the reader of a queue asks about its head.
    #[inline(always)]
    pub(super) fn question(state: &State, queue: QueueId) -> (Entry, Question<'_>) {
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
        (head, can_push(question, self.fixes))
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

impl Queue {
    /// Whether its reader, on reaching the entry at `index`, will just have shipped the id below for that region.
    #[inline(always)]
    fn follows_last(&self, index: u32, entry: &Entry) -> bool {
        entry.follows > 0 && index - entry.follows >= self.reading_since.max(self.start)
    }
}

impl State {
    fn host(&self, region: RegionId) -> ServerId {
        self[region].phase.server().expect("only a hosted region writes")
    }

    /// The index of the region's newest entry in this server's live WAL, if the next id would come right after it.
    #[inline]
    fn predecessor(&self, region: RegionId, server: ServerId) -> Option<u32> {
        let index = self[server].newest[usize::from(region.0)].checked_sub(1)?;
        (self[server].wal[index as usize].id == self[region].seq).then_some(index)
    }

    #[inline]
    fn next_entry_follows(&self, region: RegionId) -> bool {
        let Some(server) = self[region].phase.server() else { return false };
        self.predecessor(region, server).is_some_and(|index| index >= self[self.live_queue(server)].reading_since)
    }

    fn write(&mut self, region: RegionId, kind: EntryKind) {
        let server = self.host(region);
        let queue = self.live_queue(server);
        let index = self[queue].end;
        let follows = self.predecessor(region, server).map_or(0, |previous| index - previous);
        self[region].seq += 1;
        let entry = Entry { id: self[region].seq, region, kind, follows };
        if !self[queue].has_head() {
            self.backlogged += 1;
            self.awake.push(Reverse(queue));
        }
        self[server].wal.push(entry);
        self[server].newest[usize::from(region.0)] = index + 1;
        self[queue].end += 1;
    }

    fn flush(&mut self, id: RegionId) {
        let region = &mut self[id];
        if region.unflushed.take().is_some() {
            // The flush takes an id of its own, which gets no entry.
            region.seq += 1;
            region.floor = region.seq;
            self.write(id, EntryKind::StartFlush);
            self.write(id, EntryKind::CommitFlush);
        }
    }

    fn close(&mut self, region: RegionId, target: Option<ServerId>) {
        self.flush(region);
        self.write(region, EntryKind::Close);
        self[region].floor = self[region].seq;
        self[region].phase = Phase::Closed(target);
    }

    /// Takes each region off the server, ends its readers, and starts its next incarnation.
    fn stop(&mut self, server: ServerId, unload: fn(&mut State, RegionId)) -> Outcome {
        let hosted = self.region_ids().filter(|&region| self[region].phase.server() == Some(server));
        let regions: Set = hosted.map(|region| region.0.into()).collect();
        for region in self.region_ids().filter(|region| regions.has(region.0.into())) {
            unload(self, region);
        }
        self.disown(self.live_queue(server));
        while let Some(queue) = self[server].claimed.pop() {
            self.disown(queue);
        }
        let end = self[server].wal.len() as u32;
        self[server].newest = [0; MOST];
        self[server].queues.push(Queue { start: end, next: end, end, owner: Some(server), reading_since: end });
        Outcome::Stopped { regions }
    }

    fn disown(&mut self, id: QueueId) {
        let queue = &mut self[id];
        queue.owner = None;
        queue.reading_since = queue.next;
        if queue.has_head() {
            self.orphans.push(Reverse(id));
        }
    }

    fn open(&mut self, id: RegionId, server: ServerId) -> Outcome {
        let region = &mut self[id];
        let replayed = region.unflushed.take();
        // The openSeqNum, which gets no entry. Recovery ignores markers, so their ids can be handed out again.
        region.seq = replayed.unwrap_or(region.floor) + 1;
        if replayed.is_some() {
            region.floor = region.seq;
        }
        region.phase = Phase::Opening(server);
        self.write(id, EntryKind::Open);
        Outcome::Opened { replayed }
    }

    fn confirm(&mut self, id: RegionId) -> Outcome {
        self[id].phase = Phase::Open(self.host(id));
        let region = &mut self[id];
        // An openSeqNum never falls, so the barriers stay sorted.
        let new_barrier = region.barriers.last() != Some(&(region.seq - 1));
        if new_barrier {
            region.barriers.push(region.seq - 1);
        }
        Outcome::Confirmed { new_barrier }
    }

    fn claim(&mut self, queue: QueueId, server: ServerId) {
        self[queue].owner = Some(server);
        self[server].claimed.push(queue);
        self.awake.push(Reverse(queue));
    }

    fn ship(&mut self, queue: QueueId, entry: Entry) {
        let region = &mut self.regions[usize::from(entry.region.0)];
        region.pushed = region.pushed.max(entry.id);
        if entry.kind == EntryKind::Put {
            region.receive(entry.id);
        }
        while let Some(&Reverse((_, sleeper))) = region.asleep.peek().filter(|sleeper| sleeper.0.0 <= region.pushed) {
            region.asleep.pop();
            self.awake.push(Reverse(sleeper));
        }
        self[queue].next += 1;
        if !self[queue].has_head() {
            self.backlogged -= 1;
            if !self.is_live(queue) {
                self.disown(queue);
            }
        }
    }

    fn recreate_peer(&mut self) -> Outcome {
        let lost = self.regions.iter_mut().map(|region| region.lose_waiting()).sum();
        // At rest every queue with a head has an owner, so it is live or claimed.
        for server in self.server_ids() {
            while let Some(queue) = self[server].claimed.pop() {
                self[queue].next = self[queue].end;
                self.disown(queue);
            }
            let live = self.live_queue(server);
            self[live].next = self[live].end;
            self[live].reading_since = self[live].end;
        }
        self.backlogged = 0;
        for region in self.region_ids() {
            let server = self.host(region);
            self.close(region, None);
            self.open(region, server);
            self.confirm(region);
            let region = &mut self[region];
            region.pushed = region.barriers[region.barriers.len() - 1] - 1;
            region.asleep.clear();
        }
        Outcome::Recreated { lost }
    }
}
