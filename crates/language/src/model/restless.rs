//! Finds a `settle` that would never end. Such a system is never at rest, so its `at-rest` properties would hold for
//! want of being judged.

use super::rules::Rules;
use super::state::State;
use crate::eval::machine::{Cause, Failure, Machine};

/// A circle that takes more is not seen. A run that goes round it meets the limit on steps.
const LOOKAHEAD_FUEL: u64 = 200_000;

impl Rules {
    /// The error in the model that this state shows, if there is one.
    pub fn failure(&self, state: &State) -> Option<Failure> {
        self.holding(state).err().or_else(|| self.circle(state))
    }

    /// Every state of a circle is visited, so it is enough to report the lowest in some order. From most states,
    /// `settle` reaches a lower one in a step or two.
    fn circle(&self, state: &State) -> Option<Failure> {
        let first = self.first_system_step(state)?;
        let (mut step, mut ahead) = (first, state.clone());
        let limit = Machine::gauge() + LOOKAHEAD_FUEL;
        while Machine::gauge() < limit {
            self.take(&mut ahead, &step);
            if ahead.failure.is_some() || self.is_lower(&ahead, state) {
                return None;
            }
            if (&ahead.cells, &ahead.flight) == (&state.cells, &state.flight) {
                return Some(Failure { span: self.span(&first), cause: Cause::Restless });
            }
            step = self.first_system_step(&ahead)?;
        }
        None
    }

    /// An order that does not depend on how nodes are numbered, since a search may merge states that differ in that.
    fn is_lower(&self, one: &State, other: &State) -> bool {
        let fingerprint = |state| self.symmetry.fingerprint(&self.layout, state);
        one.flight.len().cmp(&other.flight.len()).then_with(|| fingerprint(one).cmp(&fingerprint(other))).is_lt()
    }
}
