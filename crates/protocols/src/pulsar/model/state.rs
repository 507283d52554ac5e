//! The ledger, the cursor, the dispatcher and the timer. Counts are 32 bits wide, as a step adds at most one to each.

use std::collections::VecDeque;

use super::op::{Check, ObjectId, Op, Phase, Running};
use super::outcome::{Intruder, Intrusion, Recent};
use super::step::{CheckLine, ConsumerId, MOST_CONSUMERS};

#[derive(Default)]
pub struct State {
    pub entries: u32,
    /// How often the cursor is in `waitingCursors`.
    pub queued: u32,
    pub notifications: u32,
    pub read_position: u32,
    /// How many entries are acknowledged: `markDelete + 1`.
    pub acked: u32,
    /// A bit for each connected consumer.
    pub(crate) connected: u8,
    pub op: Option<Op>,
    pub pool: Option<ObjectId>,
    /// Oldest first, so in order of id: only the last can belong to the present op.
    pub timers: VecDeque<Check>,
    pub running: Option<Running>,
    pub ops_created: u32,
    pub received: [u64; MOST_CONSUMERS],
    pub stale_claims: u32,
    pub repeats: u64,
    pub recent: Recent,
}

faultscope_engine::clone_in_place!(State {
    entries,
    queued,
    notifications,
    read_position,
    acked,
    connected,
    op,
    pool,
    timers,
    running,
    ops_created,
    received,
    stale_claims,
    repeats,
    recent,
});

impl State {
    #[inline]
    pub fn has_more(&self) -> bool {
        self.read_position < self.entries
    }

    pub fn unread(&self) -> u64 {
        (self.entries - self.read_position).into()
    }

    pub fn mark_delete(&self) -> i64 {
        i64::from(self.acked) - 1
    }

    #[inline]
    pub fn is_connected(&self, consumer: ConsumerId) -> bool {
        self.connected >> consumer.0 & 1 == 1
    }

    /// The connected consumer with the highest number.
    #[inline]
    pub fn active(&self) -> Option<ConsumerId> {
        self.connected.checked_ilog2().map(|highest| ConsumerId(highest as u8))
    }

    #[inline]
    pub fn op_in(&self, phase: Phase) -> Option<Op> {
        self.op.filter(|op| op.phase == phase)
    }

    #[inline]
    pub fn is_stale(&self, check: Check) -> bool {
        self.op.is_none_or(|op| op.id != check.id)
    }

    #[inline]
    pub fn op_has_timer(&self) -> bool {
        self.timers.back().is_some_and(|&check| !self.is_stale(check))
    }

    pub fn stale_timers(&self) -> usize {
        self.timers.len() - usize::from(self.op_has_timer())
    }

    /// The line that the timer's thread would run next.
    #[inline]
    pub fn next_check_line(&self) -> Option<CheckLine> {
        match self.running {
            Some(running) => Some(running.next),
            None => (!self.timers.is_empty()).then_some(CheckLine::Look),
        }
    }

    /// The places in `waitingCursors` other than the one that the parked op's own check asked for.
    pub fn left_behind(&self) -> u32 {
        let about_to_queue = self.running.is_some_and(|at| at.next == CheckLine::Enqueue && !self.is_stale(at.check));
        let has_place = self.op_in(Phase::Waiting).is_some() && !self.op_has_timer() && !about_to_queue;
        self.queued.saturating_sub(has_place.into())
    }

    /// Notes what another thread did between two lines of the running check.
    #[inline]
    pub(crate) fn intrude(&mut self, by: Intruder) {
        if let (Some(running), Some(progress)) = (self.running, &mut self.recent.progress) {
            progress.intrusion.get_or_insert(Intrusion { by, before: Some(running.next) });
        }
    }

    /// Whether there was one to remove.
    #[inline]
    pub(crate) fn remove_one(&mut self) -> bool {
        let found = self.queued > 0;
        self.queued -= u32::from(found);
        found
    }

    /// Whether `readPosition` moved.
    #[inline]
    pub(crate) fn rewind(&mut self) -> bool {
        std::mem::replace(&mut self.read_position, self.acked) != self.acked
    }
}
