//! Which offsets of the log get a column of their own, and where each column stands.

use super::{NOTE, NUMBER};
use crate::redpanda::model::{Log, State};
use faultscope_engine::words::grouped;

const WIDEST_CELL: i32 = 54;
const NARROWEST_CELL: i32 = 29;
const WIDEST_FOLD: i32 = 124;
/// Between columns of different segments.
const SEGMENT_GAP: i32 = 12;
/// A longer run of records shows only its ends.
const LONGEST_UNFOLDED: u64 = 4;

/// One offset, or a fold of several.
pub struct Column {
    pub first: u64,
    pub last: u64,
    /// `None` for the offset past the end, and for a fold that spans segments.
    pub segment: Option<usize>,
    pub x: i32,
    pub w: i32,
}

impl Column {
    pub fn is_fold(&self) -> bool {
        self.first < self.last
    }

    /// A fold's count.
    pub fn hidden(&self) -> String {
        format!("+{}", grouped(self.last - self.first + 1))
    }

    pub fn centre(&self) -> i32 {
        self.x + self.w / 2
    }
}

/// The column that covers an offset.
pub fn covering(columns: &[Column], offset: u64) -> &Column {
    &columns[columns.partition_point(|column| column.last < offset)]
}

struct Chooser<'a> {
    log: &'a Log,
    /// In order. The last is the offset past the end.
    shown: Vec<u64>,
    narrowest: i32,
    room: i32,
}

impl Chooser<'_> {
    /// The columns, each at its narrowest and with only the gaps before it in `x`.
    fn columns(&self) -> Vec<Column> {
        let mut columns: Vec<Column> = Vec::new();
        let mut push = |first, last| {
            let index = self.log.segment_of(first);
            let segment = (last < self.log.next_offset && index == self.log.segment_of(last)).then_some(index);
            let x = columns.last().map_or(0, |left| left.x + if left.segment == segment { 0 } else { SEGMENT_GAP });
            let column = columns.push_mut(Column { first, last, segment, x, w: self.narrowest });
            if column.is_fold() {
                column.w = NARROWEST_CELL.max(NOTE.width(&column.hidden()) + 8);
            }
        };
        let mut next = 0;
        for &offset in &self.shown {
            if next < offset {
                push(next, offset - 1);
            }
            push(offset, offset);
            next = offset + 1;
        }
        columns
    }

    /// What the columns and their gaps leave of the room.
    fn spare(&self, columns: &[Column]) -> i32 {
        self.room - columns.last().map_or(0, |column| column.x) - columns.iter().map(|column| column.w).sum::<i32>()
    }

    /// Gives an offset a column, if there is room for it.
    fn show(&mut self, offset: u64) -> bool {
        let Err(index) = self.shown.binary_search(&offset) else { return true };
        self.shown.insert(index, offset);
        let fits = self.spare(&self.columns()) >= 0;
        if !fits {
            self.shown.remove(index);
        }
        fits
    }

    /// Shows the rows below `end`, newest first, while they fit.
    fn show_rows_below(&mut self, mut end: u64) {
        while let Some(row) = end.checked_sub(1).and_then(|offset| self.log.row(offset)) {
            let stride = if row.last - row.base < LONGEST_UNFOLDED { 1 } else { row.last - row.base };
            if !(0..=(row.last - row.base) / stride).all(|n| self.show(row.last - n * stride)) {
                return;
            }
            end = row.base;
        }
    }
}

/// Fits the log between `left` and `right`. `opened` is the first offset of a fold to spread out, and
/// `jumped` an entry whose cells matter more than the newest.
pub fn lay_out(state: &State, left: i32, right: i32, opened: Option<u64>, jumped: Option<usize>) -> Vec<Column> {
    let log = &state.log;
    let narrowest = (NUMBER.width(&log.next_offset.to_string()) + 6).max(NARROWEST_CELL);
    let mut chooser = Chooser { log, shown: vec![log.next_offset], narrowest, room: right - left };
    let mut unfolded = opened.unwrap_or(log.next_offset)..log.next_offset;
    unfolded.by_ref().take(3).all(|offset| chooser.show(offset));
    if let Some(index) = jumped {
        chooser.show(state.manifest[index].segment.base);
    }
    // Both cells that the newest `delta_offset_end` could mean, so that a fix moves the arrow and nothing else.
    for entry in
        [jumped.map(|index| &state.manifest[index]), state.manifest.last(), state.synced().last()].into_iter().flatten()
    {
        chooser.show(entry.segment.last);
        chooser.show(entry.segment.last + 1);
    }
    // An opened fold and its surroundings share the room.
    unfolded.by_ref().take(5).all(|offset| chooser.show(offset));
    chooser.show_rows_below(log.next_offset);
    unfolded.all(|offset| chooser.show(offset));

    let mut columns = chooser.columns();
    let (count, spare) = (columns.len() as i32, chooser.spare(&columns));
    let folds = columns.iter().filter(|column| column.is_fold()).count() as i32;
    let cell_growth = (spare / count).min(WIDEST_CELL - narrowest).max(0);
    let fold_growth = (spare - cell_growth * (count - folds)) / folds.max(1);
    let mut x = left;
    for column in &mut columns {
        column.w = if column.is_fold() { (column.w + fold_growth).min(WIDEST_FOLD) } else { column.w + cell_growth };
        column.x += x;
        x += column.w;
    }
    columns
}
