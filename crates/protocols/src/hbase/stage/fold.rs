//! Choosing what to show of a row that is too long for its room.

use std::ops::Range;

use super::chip;
use faultscope_engine::words::grouped;
use faultscope_scene::{Font, Item, Point};

pub enum Piece {
    Shown(usize),
    Folded(Range<usize>),
}

pub struct Row<'a> {
    pub all: Range<usize>,
    pub room: i32,
    pub size_of: &'a dyn Fn(usize) -> i32,
    /// The room that the count of a folded run takes.
    pub fold_size: i32,
}

impl Row<'_> {
    /// Shows all if they fit. Otherwise it shows the first of `wanted`, and the next ones until the room is full.
    pub fn pieces(&self, wanted: &mut dyn Iterator<Item = usize>) -> Vec<Piece> {
        let mut total = 0;
        let fits = |index| {
            total += (self.size_of)(index);
            total <= self.room
        };
        if self.all.clone().all(fits) {
            return self.all.clone().map(Piece::Shown).collect();
        }
        let mut shown = Vec::new();
        for index in wanted.filter(|index| self.all.contains(index)) {
            let Err(place) = shown.binary_search(&index) else { continue };
            shown.insert(place, index);
            if shown.len() > 1 && self.size(&self.around(&shown)) > self.room {
                shown.remove(place);
                break;
            }
        }
        self.around(&shown)
    }

    fn around(&self, shown: &[usize]) -> Vec<Piece> {
        let (mut pieces, mut next) = (Vec::new(), self.all.start);
        for &index in shown {
            if next < index {
                pieces.push(Piece::Folded(next..index));
            }
            pieces.push(Piece::Shown(index));
            next = index + 1;
        }
        if next < self.all.end {
            pieces.push(Piece::Folded(next..self.all.end));
        }
        pieces
    }

    fn size(&self, pieces: &[Piece]) -> i32 {
        let size = |piece: &Piece| match *piece {
            Piece::Shown(index) => (self.size_of)(index),
            Piece::Folded(_) => self.fold_size,
        };
        pieces.iter().map(size).sum()
    }
}

/// Enough for the count of any part of a row of this length.
pub fn width(length: usize) -> i32 {
    (length.max(1).ilog10() as i32 * 8 + 10).max(30)
}

/// Stands for `count` chips, in a box of this width with its corner at `at`.
pub fn draw(item: &mut Item, at: Point, width: i32, count: usize) {
    let font = Font::SMALL.size(11).centred();
    item.text((at.0 + width / 2, at.1 + chip::NAME_LINE), &grouped(count as u64), font.bold());
    item.text((at.0 + width / 2, at.1 + chip::WORD_LINE), "more", font);
}
