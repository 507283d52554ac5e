//! Choosing how far to zoom, so that a picture fills its room.

use std::ops::RangeInclusive;

/// A stage lays itself out for any width in this range.
pub const WIDTHS: RangeInclusive<i32> = 330..=1400;
/// A wide room is zoomed at most to this width. Past that, type would be larger than a caption's.
const CLOSEST: i32 = 600;
/// Each layout that is tried is this many hundredths as wide as the one before.
const WIDENING: i32 = 104;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Size {
        Size { width, height }
    }

    /// The same shape at another width.
    #[must_use]
    pub fn at_width(self, width: i32) -> Size {
        Size::new(width, self.height * width / self.width.max(1))
    }
}

/// The box to lay a picture out in: the smallest of the room's shape that holds it, so that it is shown largest.
/// `height_in` gives the picture's height in a box. If none holds it, the one that it overflows least is made taller.
pub fn fit(room: Size, mut height_in: impl FnMut(Size) -> i32) -> Size {
    let first = room.width.clamp(*WIDTHS.start(), CLOSEST);
    let widths = std::iter::successors(Some(first), |&width| {
        let wider = width * WIDENING / 100;
        // The room's own width is always tried, since text is then at its stated size.
        Some(if (width + 1..wider).contains(&room.width) { room.width } else { wider })
    });
    let mut best = None;
    for size in widths.take_while(|width| WIDTHS.contains(width)).map(|width| room.at_width(width)) {
        let height = height_in(size);
        if best.is_none_or(|best: Size| height < best.height) {
            best = Some(Size::new(size.width, height));
        }
        if height <= size.height {
            return best.filter(|best| best.height < size.height && best.width < size.width).unwrap_or(size);
        }
    }
    best.unwrap_or(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shorter_picture_is_shown_larger() {
        let room = Size::new(1200, 400);
        assert_eq!(fit(room, |_| 150), Size::new(600, 200));
        assert_eq!(fit(room, |_| 400), room);
    }

    #[test]
    fn a_picture_that_never_fits_keeps_its_height() {
        assert_eq!(fit(Size::new(1200, 400), |_| 900), Size::new(600, 900));
    }
}
