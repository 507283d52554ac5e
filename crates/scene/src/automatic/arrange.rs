//! Lays the cards out in each of a few ways, and keeps the one that suits the box best.

use faultscope_engine::telling::Board;

use super::form::{Form, NARROWEST};
use super::seating::Seating;
use crate::framing::Size;
use crate::geometry::{Point, Rect};

const GAP: i32 = 12;
/// Round the picture, for the cards' borders.
const MARGIN: i32 = 2;
/// The open space holds at least three messages, one above another.
const LEAST_SPACE: Size = Size::new(104, 108);
/// Below this width it cuts the messages' text.
const FAIR_SPACE: i32 = 240;
/// It grows to this size where the box has room to spare.
const AMPLE_SPACE: Size = Size::new(440, 200);
/// In square pixels, for the messages of one link.
const AREA_OF_LINK: i32 = 9000;
/// What is counted against a layout, in pixels of overflow: for each pixel cut from a card, and for each bent wire.
const CUTTING: i32 = 5;
const BENDING: i32 = 14;

#[derive(Clone, Copy)]
pub struct Place {
    pub frame: Rect,
    /// The direction in which the open space lies.
    pub facing: Point,
}

#[derive(Default)]
pub struct Layout {
    /// By card. One that is not drawn has none.
    pub places: Vec<Option<Place>>,
    /// Where messages go. It is empty on a board that has none.
    pub space: Rect,
    pub height: i32,
}

impl Layout {
    #[must_use]
    pub fn lowered(self, by: i32) -> Layout {
        let lower = |place: Place| Place { frame: place.frame.moved((0, by)), ..place };
        let places = self.places.into_iter().map(|place| place.map(lower)).collect();
        Layout { places, space: self.space.moved((0, by)), height: self.height + by }
    }
}

pub fn best(board: &Board, forms: &[Option<Form>], size: Size) -> Layout {
    let cards: Vec<usize> = (0..forms.len()).filter(|&card| forms[card].is_some()).collect();
    let arranger = Arranger { forms, size: Size::new(size.width - 2 * MARGIN, size.height - 2 * MARGIN) };
    let mut layouts: Vec<(Layout, i32)> = Vec::new();
    if board.links.is_empty() && board.messages.is_empty() {
        layouts.extend((1..=cards.len()).rev().filter_map(|columns| Some((arranger.grid(&cards, columns)?, 0))));
    } else {
        for (rank, seating) in (0..).zip(Seating::all(board, &cards)) {
            let Some(layout) = arranger.ring(&seating) else { continue };
            let traffic = AREA_OF_LINK * (2 + board.links.len().min(8) as i32);
            let cramped =
                (FAIR_SPACE - layout.space.w).max(0) + (traffic - layout.space.w * layout.space.h).max(0) / 600;
            layouts.push((layout, rank + cramped + BENDING * seating.bends(&board.links).min(8)));
        }
    }
    let best = layouts.into_iter().min_by_key(|(layout, flaws)| flaws + arranger.flaws(layout));
    best.map_or_else(|| arranger.empty(), |best| best.0)
}

struct Arranger<'a> {
    forms: &'a [Option<Form<'a>>],
    size: Size,
}

impl Arranger<'_> {
    fn form(&self, card: usize) -> &Form<'_> {
        self.forms[card].as_ref().expect("only cards that are drawn are seated")
    }

    fn empty(&self) -> Layout {
        Layout { places: vec![None; self.forms.len()], ..Layout::default() }
    }

    fn flaws(&self, layout: &Layout) -> i32 {
        let placed = || self.forms.iter().flatten().zip(layout.places.iter().flatten());
        let short = |width: fn(&Form) -> i32| placed().map(|(form, at)| width(form) - at.frame.w).fold(0, i32::max);
        let overflow = (layout.height - 2 * MARGIN - self.size.height).max(0);
        let overflow = if overflow > 0 { overflow + 40 } else { 0 };
        overflow + CUTTING * short(|form| form.need) + short(|form| form.wish) / 2
    }

    /// Rows of cards with no space between. A kind of card starts a new row unless all of it fits in this one.
    fn grid(&self, cards: &[usize], columns: usize) -> Option<Layout> {
        let mut rows: Vec<Vec<usize>> = Vec::new();
        for kind in cards.chunk_by(|&one, &other| self.form(one).card.part == self.form(other).card.part) {
            match rows.last_mut() {
                Some(row) if row.len() + kind.len() <= columns => row.extend(kind),
                _ => rows.extend(kind.chunks(kind.len().div_ceil(kind.len().div_ceil(columns))).map(Vec::from)),
            }
        }
        let (mut layout, mut y) = (self.empty(), 0);
        for row in rows {
            y += self.row(&mut layout, &row, Rect::new(0, y, self.size.width, 0), 1)? + GAP;
        }
        Some(self.framed(layout))
    }

    fn ring(&self, seating: &Seating) -> Option<Layout> {
        let Seating { top, left, right, bottom } = seating;
        let wish = |side: &[usize]| side.iter().map(|&card| self.form(card).wish).max().unwrap_or(0);
        let row_wish = |row: &[usize]| row.iter().map(|&card| self.form(card).wish_in_a_row() + GAP).sum::<i32>();
        let inset = if left.is_empty() && right.is_empty() { 0 } else { GAP };
        let rows_wish = row_wish(top).max(row_wish(bottom));
        let wished = wish(left) + wish(right) + (rows_wish + inset).max(FAIR_SPACE);
        let width = |side: &[usize]| match wish(side) {
            0 => 0,
            wish => (wish * self.size.width.min(wished * 11 / 10) / wished).max(NARROWEST),
        };
        let (left_width, right_width) = (width(left), width(right));
        let mut space = Rect::new(0, 0, self.size.width - left_width - right_width, LEAST_SPACE.height);
        space.w = space.w.min(AMPLE_SPACE.width.max(rows_wish * 5 / 4 + inset));
        if space.w < LEAST_SPACE.width {
            return None;
        }
        let columns = [self.heights(left, left_width), self.heights(right, right_width)];
        let has_rows = !top.is_empty() || !bottom.is_empty();
        for heights in columns.iter().filter(|heights| !heights.is_empty()) {
            // Beside a row, the first and last cards need only reach into the space.
            let overhang = if has_rows { heights[0] + heights[heights.len() - 1] - 72 } else { 0 };
            space.h = space.h.max(heights.iter().map(|height| height + GAP).sum::<i32>() - GAP - overhang);
        }
        let lay_out = |space: Rect| {
            let mut layout = Layout { space, ..self.empty() };
            let line = |y| Rect::new(inset, y, space.w - 2 * inset, 0);
            self.row(&mut layout, top, line(0), 1)?;
            let above = layout.places.iter().flatten().map(|place| place.frame.h).max().unwrap_or(0);
            layout.places.iter_mut().flatten().for_each(|place| place.frame.y -= above);
            self.row(&mut layout, bottom, line(space.h), -1)?;
            column(&mut layout, left, &columns[0], Rect::new(-left_width, 0, left_width, space.h), 1);
            column(&mut layout, right, &columns[1], Rect::new(space.w, 0, right_width, space.h), -1);
            // Where no row closes it, the space reaches as far as the columns do.
            let whole = extent(&layout);
            let from = if top.is_empty() { whole.y } else { 0 };
            let to = if bottom.is_empty() { whole.bottom() } else { space.h };
            Some(self.framed(Layout { space: Rect { y: from, h: to - from, ..space }, ..layout }))
        };
        let tight = lay_out(space)?;
        let spare = (self.size.height + 2 * MARGIN - tight.height).min((AMPLE_SPACE.height - space.h).max(60));
        if spare > 0 { lay_out(Rect { h: space.h + spare, ..space }) } else { Some(tight) }
    }

    fn heights(&self, cards: &[usize], width: i32) -> Vec<i32> {
        cards.iter().map(|&card| self.form(card).plan(width).height).collect()
    }

    /// Centres cards of equal height on a line, which is their top. Returns that height, if they fit.
    fn row(&self, layout: &mut Layout, cards: &[usize], line: Rect, facing: i32) -> Option<i32> {
        let count = cards.len() as i32;
        let wished: i32 = cards.iter().map(|&card| self.form(card).wish_in_a_row()).sum();
        // Even, so that a card is centred to the pixel and a wire to the card below it is upright.
        let room = (line.w - (count - 1) * GAP).min(wished * 11 / 10) / 2 * 2;
        let widths: Vec<i32> = cards.iter().map(|&card| self.form(card).wish_in_a_row() * room / wished).collect();
        if widths.iter().any(|&width| width < NARROWEST) {
            return None;
        }
        let height = cards.iter().zip(&widths).map(|(&card, &width)| self.form(card).plan(width).height).max();
        let gap = ((line.w - room) / (count - 1).max(1)).min(4 * GAP);
        let mut x = line.x + (line.w - room - (count - 1) * gap) / 2;
        for (&card, width) in cards.iter().zip(widths) {
            layout.places[card] = Some(Place { frame: Rect::new(x, line.y, width, height?), facing: (0, facing) });
            x += width + gap;
        }
        Some(height.unwrap_or(0))
    }

    /// Moves a layout to the top of the box, and to its middle.
    fn framed(&self, mut layout: Layout) -> Layout {
        let whole = extent(&layout);
        let by = (MARGIN + (self.size.width - whole.w) / 2 - whole.x, MARGIN - whole.y);
        for place in layout.places.iter_mut().flatten() {
            place.frame = place.frame.moved(by);
        }
        Layout { space: layout.space.moved(by), height: whole.h + 2 * MARGIN, ..layout }
    }
}

fn extent(layout: &Layout) -> Rect {
    layout.places.iter().flatten().fold(layout.space, |whole, place| whole.joined(place.frame))
}

/// Centres cards on a strip beside the open space, and spreads them if it is taller than they are.
fn column(layout: &mut Layout, cards: &[usize], heights: &[i32], strip: Rect, facing: i32) {
    let (gaps, total) = (cards.len() as i32 - 1, heights.iter().sum::<i32>());
    let gap = ((strip.h - total) / gaps.max(1)).clamp(GAP, 5 * GAP);
    let overhang = total + gaps * gap - strip.h;
    // What does not fit is shared between the ends, by how much the card at each can spare.
    let ends = heights.first().zip(heights.last()).filter(|_| overhang > 0);
    let mut y = -ends.map_or(overhang / 2, |(first, last)| overhang * (first - 36) / (first + last - 72));
    for (&card, &height) in cards.iter().zip(heights) {
        layout.places[card] = Some(Place { frame: Rect::new(strip.x, y, strip.w, height), facing: (facing, 0) });
        y += height + gap;
    }
}
