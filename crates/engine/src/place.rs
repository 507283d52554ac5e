use crate::replay::Replay;

/// A position that keeps its meaning when the fixes change how far a `settle` unrolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// How many written steps are complete.
    pub line: usize,
    /// How many unrolled steps of the next one are taken.
    pub offset: usize,
}

impl Place {
    pub const END: Place = Place { line: usize::MAX, offset: 0 };

    pub fn of(replay: &dyn Replay, position: usize) -> Place {
        let position = position.min(replay.length());
        let line = replay.line_of(position);
        Place { line, offset: position - replay.start_of(line) }
    }

    pub fn position(self, replay: &dyn Replay) -> usize {
        match replay.ends().get(self.line) {
            Some(&end) => replay.start_of(self.line).saturating_add(self.offset).min(end),
            None => replay.length(),
        }
    }
}
