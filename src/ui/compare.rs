//! One run under two sets of fixes, lined up by place.

use crate::engine::{Place, Replay, Run};

/// The positions of a timeline. With two sides, each written step is as long as it is on its longer side.
pub struct Axis {
    ends: Vec<usize>,
}

impl Axis {
    pub fn of(sides: &[&Run]) -> Axis {
        let length = |run: &&Run, line| run.replay().ends()[line] - run.replay().start_of(line);
        let mut end = 0;
        let mut line_end = |line| {
            end += sides.iter().map(|run| length(run, line)).max().unwrap_or(0);
            end
        };
        Axis { ends: (0..sides[0].scenario().steps.len()).map(&mut line_end).collect() }
    }

    pub fn length(&self) -> usize {
        self.start_of(self.ends.len())
    }

    fn start_of(&self, line: usize) -> usize {
        line.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    pub fn place(&self, position: usize) -> Place {
        let position = position.min(self.length());
        let line = self.ends.partition_point(|&end| end <= position);
        Place { line, offset: position - self.start_of(line) }
    }

    pub fn position(&self, place: Place) -> usize {
        let within = |&end: &usize| self.start_of(place.line).saturating_add(place.offset).min(end);
        self.ends.get(place.line).map_or(self.length(), within)
    }

    /// The index on one side of the step that leads to `position`. `None` at the start, and where that side's
    /// `settle` has ended before the other's.
    pub fn step_to(&self, position: usize, replay: &(dyn Replay + 'static)) -> Option<usize> {
        let Place { line, offset } = self.place(position.checked_sub(1)?);
        let index = replay.start_of(line) + offset;
        (index < *replay.ends().get(line)?).then_some(index)
    }
}

/// Where two sides part, as positions on their axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Differences {
    /// The first step that is not the same, or that leaves different values.
    pub first: Option<usize>,
    /// The first step after which different properties fail.
    pub outcome: Option<usize>,
}

impl Differences {
    pub fn between(left: &Run, right: &Run) -> Differences {
        let spec = left.spec();
        if spec.effective(left.scenario().fixes) == spec.effective(right.scenario().fixes) {
            return Differences::default();
        }
        let axis = Axis::of(&[left, right]);
        let sides = [left.replay(), right.replay()];
        let violations = |position, side: &(dyn Replay + 'static)| {
            let index = axis.place(position).position(side).checked_sub(1)?;
            Some(side.marks()[index].violations)
        };
        let outcome = (1..=axis.length()).find(|&at| violations(at, sides[0]) != violations(at, sides[1]));
        let mut views = sides.map(|side| side.view(0));
        let mut after = |position, side: usize| {
            let (replay, view) = (sides[side], &mut *views[side]);
            let index = axis.step_to(position, replay)?;
            replay.advance(view);
            Some((replay.step_text(index), replay.marks()[index], replay.fields(view, index)))
        };
        Differences { first: (1..=axis.length()).find(|&at| after(at, 0) != after(at, 1)), outcome }
    }
}
