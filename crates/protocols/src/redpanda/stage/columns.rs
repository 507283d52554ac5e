//! Which offsets of the log get a column of their own, and where each column stands.

use faultscope_engine::words::grouped;
use faultscope_scene::Font;

use crate::redpanda::model::log::{BatchKind, Log};
use crate::redpanda::model::state::State;

const GAP: i32 = 2;
/// Between columns of different segments.
const SEGMENT_GAP: i32 = 10;
const NARROWEST: i32 = 46;
/// How much a column may grow into spare room.
const MOST_GROWTH: i32 = 22;
/// A longer run of records is one column.
const LONGEST_UNFOLDED: u64 = 3;
/// A step that shifts the columns then changes few items.
const MOST_SHOWN: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// One batch, or a run of records.
    Batch(BatchKind),
    /// Offsets for which there is no room.
    Fold,
    /// The offset past the end.
    Next,
}

#[derive(Clone, Copy)]
pub struct Column {
    pub first: u64,
    pub last: u64,
    pub content: Content,
    /// `None` for the offset past the end, and for a fold that spans segments.
    pub segment: Option<usize>,
    pub x: i32,
    pub w: i32,
}

impl Column {
    fn new(log: &Log, first: u64, last: u64, content: Content) -> Column {
        let index = log.segment_of(first);
        let segment = (content != Content::Next && index == log.segment_of(last)).then_some(index);
        let mut column = Column { first, last, content, segment, x: 0, w: 0 };
        let figure = if content == Content::Fold { grouped(column.len()) } else { last.to_string() };
        let least =
            if content == Content::Batch(BatchKind::Data) && first < last { 2 * NARROWEST - 12 } else { NARROWEST };
        column.w = (Font::BUTTON.width(&figure) + 10).max(least);
        column
    }

    /// The column in which an offset stands, if it has one.
    fn at(log: &Log, offset: u64) -> Column {
        match log.row(offset) {
            Some(row) if row.last - row.base >= LONGEST_UNFOLDED => {
                Column::new(log, row.base, row.last, Content::Batch(row.kind))
            }
            Some(row) => Column::new(log, offset, offset, Content::Batch(row.kind)),
            None => Column::new(log, offset, offset, Content::Next),
        }
    }

    pub fn len(&self) -> u64 {
        self.last - self.first + 1
    }

    pub fn covers(&self, offset: u64) -> bool {
        (self.first..=self.last).contains(&offset)
    }

    pub fn right(&self) -> i32 {
        self.x + self.w
    }
}

/// Fits the log into `room`, which begins at `left`. `with_next` asks for the offset past its end too.
pub fn lay_out(state: &State, with_next: bool, left: i32, room: i32) -> Vec<Column> {
    let log = &state.log;
    // Both cells that the newest `delta_offset_end` could mean, so that a fix moves the arrow and nothing else.
    let ends = [state.manifest.last(), state.synced().last()].into_iter().flatten();
    let ends = ends.flat_map(|entry| [entry.segment.last, entry.segment.last + 1]);
    let newest = log.next_offset.checked_sub(1);
    // The newest comes first, so there is never a gap after the last column.
    let telling = newest
        .into_iter()
        .chain(ends)
        .chain(with_next.then_some(log.next_offset))
        .map(|offset| Column::at(log, offset));
    let older = |column: &Column| column.first.checked_sub(1).map(|offset| Column::at(log, offset));
    let backwards = std::iter::successors(newest.map(|offset| Column::at(log, offset)), older);
    let (mut shown, mut columns): (Vec<Column>, _) = (Vec::new(), Vec::new());
    // Towards its start, a log can take less room whole than with a fold, so one misfit does not end the search.
    for column in telling.chain(backwards).take(4 * MOST_SHOWN) {
        let Err(index) = shown.binary_search_by_key(&column.first, |column| column.first) else { continue };
        shown.insert(index, column);
        let tried = arrange(log, &shown);
        if shown.len() == 1 || shown.len() <= MOST_SHOWN && tried.last().is_some_and(|last| last.right() <= room) {
            columns = tried;
        }
    }
    let spare = room - columns.last().map_or(0, Column::right);
    let growth = (spare / columns.len().max(1) as i32).clamp(0, MOST_GROWTH);
    for (index, column) in (0..).zip(&mut columns) {
        column.x += left + index * growth;
        column.w += growth;
    }
    columns
}

/// The shown columns at their narrowest, with a fold for each gap.
fn arrange(log: &Log, shown: &[Column]) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    let mut push = |column: Column| {
        let gap = |left: &Column| if left.segment == column.segment { GAP } else { SEGMENT_GAP };
        columns.push(Column { x: columns.last().map_or(0, |left| left.right() + gap(left)), ..column });
    };
    // A fold of one offset would take the room of that offset itself.
    let fold =
        |first, last| if first == last { Column::at(log, first) } else { Column::new(log, first, last, Content::Fold) };
    let mut next = 0;
    for &column in shown {
        if next < column.first {
            push(fold(next, column.first - 1));
        }
        push(column);
        next = column.last + 1;
    }
    columns
}
