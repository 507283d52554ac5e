//! How `ManagedCursorImpl` parks, checks, wakes and cancels a read: the three faults, and each fix for them.

use super::op::{Check, ObjectId, Op, OpId, Phase, Running};
use super::outcome::{CheckFate, Claim, ClaimResult, EndedBy, Ending, Enqueue, Intruder, Intrusion, Progress, Switch};
use super::setup::{Fix, Lock, Pulsar};
use super::state::State;
use super::step::CheckLine;

impl Pulsar {
    #[inline]
    pub fn lock(&self, state: &State) -> Option<Lock> {
        if self.delay_ms == 0 {
            state.next_check_line().map(|_| Lock::Dispatcher)
        } else {
            (self.has(Fix::CursorOwnsWait) && state.running.is_some()).then_some(Lock::Cursor)
        }
    }

    /// `asyncReadEntriesOrWait`. Returns whether the op's object came from the pool.
    pub(crate) fn read_or_wait(&self, state: &mut State) -> bool {
        state.ops_created += 1;
        let pooled = state.pool.take();
        let object = pooled.unwrap_or(ObjectId(state.ops_created));
        let (id, position) = (OpId(state.ops_created), state.read_position);
        let phase = if state.has_more() { Phase::Reading } else { Phase::Waiting };
        state.op = Some(Op { object, id, position, consumer: state.active(), phase });
        if phase == Phase::Waiting {
            state.timers.push_back(Check { object, id, position });
        }
        pooled.is_some()
    }

    /// One line of `checkForNewEntries`. Returns the check that ran it.
    pub(crate) fn run_check(&self, state: &mut State, line: CheckLine) -> Check {
        let running = state.running.take().map(|running| running.check);
        let check = running.or_else(|| state.timers.pop_front()).expect("a check is running or scheduled");
        let more = state.has_more();
        let mut progress = state.recent.progress.filter(|_| running.is_some()).unwrap_or(Progress {
            id: check.id,
            first_look_found: more,
            added: None,
            second_look_found: None,
            claim: None,
            intrusion: None,
        });
        let next = match line {
            CheckLine::Look if more => Some(CheckLine::Recheck),
            CheckLine::Look => Some(CheckLine::Enqueue),
            CheckLine::Enqueue => {
                progress.added = Some(self.enqueue(state, check));
                (!self.has(Fix::SkipRecheck)).then_some(CheckLine::Recheck)
            }
            CheckLine::Recheck => {
                progress.second_look_found = Some(more);
                more.then_some(CheckLine::Claim)
            }
            CheckLine::Claim => {
                progress.claim = Some(self.claim(state, check));
                None
            }
        };
        state.recent.progress = Some(progress);
        state.running = next.map(|next| Running { check, next });
        check
    }

    /// Returns whether the queue grew.
    fn enqueue(&self, state: &mut State, check: Check) -> bool {
        let (queued, stale) = (state.queued, state.is_stale(check));
        let added = !(self.has(Fix::RegisterOnce) && queued > 0);
        state.queued += u32::from(added);
        state.recent.enqueue = Some(Enqueue { id: check.id, stale, queued, added });
        added
    }

    fn claim(&self, state: &mut State, check: Check) -> ClaimResult {
        let found = state.op_in(Phase::Waiting);
        let result = match found {
            None => ClaimResult::NothingParked,
            Some(op) if op.object != check.object => ClaimResult::OtherObject,
            Some(op) if op.id == check.id => ClaimResult::Won,
            Some(_) if self.has(Fix::OpId) => ClaimResult::OtherId,
            // The report's issue 2: the same object, in a later life.
            Some(_) => ClaimResult::WonStale,
        };
        // The report's issue 3: without the fix, the cursor stays queued.
        let removed = result.won() && self.has(Fix::RemoveOnClaim) && state.remove_one();
        state.recent.claim = Some(Claim { check, found, result, removed });
        let Some(op) = found.filter(|_| result.won()) else { return result };
        if result == ClaimResult::WonStale {
            state.stale_claims += 1;
            state.recent.mix_up = Some((check.id, op.id));
        }
        // A claim with no queue to tidy has less to tell than the ending before it.
        if removed || state.queued > 0 {
            record_ending(state, op, EndedBy::Claim, removed, false);
        }
        let position = if self.has(Fix::CopyPosition) { check.position } else { op.position };
        state.op = Some(Op { phase: Phase::Reading, position, ..op });
        result
    }

    /// `notifyEntriesAvailable`. Returns whether an op was parked.
    pub(crate) fn notify(&self, state: &mut State) -> bool {
        state.notifications = 0;
        let Some(op) = state.op_in(Phase::Waiting) else { return false };
        record_ending(state, op, EndedBy::Notify, false, false);
        state.op = Some(Op { phase: Phase::Reading, position: state.read_position, ..op });
        true
    }

    /// `cancelPendingReadRequest`.
    pub(crate) fn cancel(&self, state: &mut State, switch: &mut Switch) {
        if state.op.is_none() {
            return;
        }
        while let Some(line) = self.lock(state).and(state.next_check_line()) {
            self.run_check(state, line);
            switch.waited_for = switch.waited_for.with(line, true);
        }
        if let Some(progress) = state.recent.progress.as_mut().filter(|_| !switch.waited_for.is_empty()) {
            progress.intrusion = Some(Intrusion { by: Intruder::Cancel, before: None });
        }
        let Some(op) = state.op_in(Phase::Waiting) else { return };
        state.intrude(Intruder::Cancel);
        // The report's issue 1: without the fix, the cursor stays queued.
        let removed = self.has(Fix::RemoveOnCancel) && state.remove_one();
        // The report's issue 2: without the fix, the check outlives its op.
        let dropped = self.has(Fix::CancelCheck) && state.op_has_timer() && state.timers.pop_back().is_some();
        record_ending(state, op, EndedBy::Cancel, removed, dropped);
        switch.cancelled = state.recent.ending;
        self.recycle(state);
    }

    pub(crate) fn recycle(&self, state: &mut State) {
        state.pool = state.op.take().filter(|_| self.recycler).map(|op| op.object);
    }
}

fn record_ending(state: &mut State, op: Op, by: EndedBy, removed: bool, dropped: bool) {
    let check = match state.running {
        _ if dropped => CheckFate::Dropped,
        _ if state.op_has_timer() => CheckFate::Scheduled,
        Some(running) if running.check.id == op.id => CheckFate::Running,
        _ => CheckFate::Finished,
    };
    let queued = state.queued + u32::from(removed);
    state.recent.ending = Some(Ending { id: op.id, by, queued, removed, unqueued: false, check });
}
