//! The curve that joins two cards across the open space.

use super::arrange::Layout;
use crate::geometry::Point;

/// A cubic curve: start, two control points, end.
#[derive(Clone, Copy)]
pub struct Wire(pub [Point; 4]);

/// A wire keeps this far from a card's corners, and from those of the open space.
const INSET: i32 = 16;

impl Wire {
    /// An end that is not known is the middle of the open space.
    pub fn between(layout: &Layout, from: Option<usize>, to: Option<usize>) -> Wire {
        let space = layout.space;
        let place = |card: Option<usize>| card.and_then(|card| layout.places[card]);
        let port = |own: Option<usize>, other: Option<usize>, way: i32| {
            let Some(own_place) = place(own) else { return (space.centre(), (0, 0)) };
            let (frame, facing) = (own_place.frame, own_place.facing);
            let aim = place(other).map_or(space.centre(), |other| other.frame.centre());
            // Wires keep to the right, so that the two ways between two cards are told apart.
            let apart = way * (facing.0 - facing.1) * if own == other { INSET } else { 6 };
            let along = |own: i32, aim: i32, low: i32, high: i32| {
                (own + (aim - own) / 5 + apart).min(high - INSET).max(low + INSET)
            };
            let (x, y) = frame.centre();
            let point = match facing {
                (0, down) => (along(x, aim.0, frame.x, frame.right()), if down > 0 { frame.bottom() } else { frame.y }),
                (right, _) => (
                    if right > 0 { frame.right() } else { frame.x },
                    along(y, aim.1, frame.y.max(space.y), frame.bottom().min(space.bottom())),
                ),
            };
            (point, facing)
        };
        let ((start, leaving), (end, entering)) = (port(from, to, 1), port(to, from, -1));
        let handle = |own: Point, facing: Point, other: Point| {
            let (dx, dy) = (other.0 - own.0, other.1 - own.1);
            let depth = if facing.0 == 0 { space.h } else { space.w };
            let reach = match dx * facing.0 + dy * facing.1 {
                0 => (depth / 3 + (dx.abs() + dy.abs()) / 8).min(depth * 4 / 5),
                ahead => ahead * 11 / 20,
            };
            (own.0 + facing.0 * reach, own.1 + facing.1 * reach)
        };
        Wire([start, handle(start, leaving, end), handle(end, entering, start), end])
    }

    pub fn start(self) -> Point {
        self.0[0]
    }

    pub fn end(self) -> Point {
        self.0[3]
    }

    /// The parts before and after the point that is this many hundredths along.
    pub fn split(self, hundredths: i32) -> (Wire, Wire) {
        let mix = |a: Point, b: Point| (a.0 + (b.0 - a.0) * hundredths / 100, a.1 + (b.1 - a.1) * hundredths / 100);
        let [start, first, second, end] = self.0;
        let (early, middle, late) = (mix(start, first), mix(first, second), mix(second, end));
        let (before, after) = (mix(early, middle), mix(middle, late));
        let point = mix(before, after);
        (Wire([start, early, before, point]), Wire([point, after, late, end]))
    }

    /// As `split`, with the wire pulled aside at that point so that it passes through `through`.
    pub fn pulled(self, hundredths: i32, through: Point) -> (Wire, Wire) {
        let (Wire(mut before), Wire(mut after)) = self.split(hundredths);
        let by = (through.0 - after[0].0, through.1 - after[0].1);
        for point in before[2..].iter_mut().chain(&mut after[..2]) {
            *point = (point.0 + by.0, point.1 + by.1);
        }
        (Wire(before), Wire(after))
    }

    /// As SVG path data.
    pub fn data(self) -> String {
        let [(x0, y0), (x1, y1), (x2, y2), (x3, y3)] = self.0;
        format!("M{x0} {y0}C{x1} {y1} {x2} {y2} {x3} {y3}")
    }
}
