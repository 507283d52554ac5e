//! The marks that show something strike. Each looks the same on every stage.

use faultscope_engine::Tone;

use crate::geometry::Rect;
use crate::item::Item;
use crate::shape::Look;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueKind {
    /// Something lands, or is decided.
    Impact,
    Crash,
    Timeout,
    Refusal,
    /// A message is dropped.
    Loss,
    /// An object goes back to its pool.
    Recycle,
    /// Garbage is collected.
    Collect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub kind: CueKind,
    /// What is struck.
    pub area: Rect,
}

const BADGE_RADIUS: i32 = 21;

impl Cue {
    fn tone(self) -> Tone {
        match self.kind {
            CueKind::Impact | CueKind::Recycle => Tone::Accent,
            CueKind::Crash | CueKind::Refusal | CueKind::Loss => Tone::Bad,
            CueKind::Timeout => Tone::Warn,
            CueKind::Collect => Tone::Plain,
        }
    }

    /// A ring round what is struck, placed at its centre.
    pub(crate) fn ring(self) -> Item {
        let mut item = Item { at: self.area.centre(), ..Item::default() };
        let frame = self.area.moved((-item.at.0, -item.at.1)).grown(3);
        if self.kind == CueKind::Crash {
            item.bar(frame, self.tone());
        }
        item.ring(frame, self.tone());
        item
    }

    /// The sign for its kind, placed at the centre of what is struck.
    pub(crate) fn badge(self) -> Option<Item> {
        let mut item = Item { at: self.area.centre(), ..Item::default() };
        let strokes = match self.kind {
            CueKind::Impact => return None,
            CueKind::Crash => "",
            CueKind::Timeout => "M-8 -12h16M-8 12h16M-6 -12c0 9 12 15 12 24M6 -12c0 9 -12 15 -12 24",
            CueKind::Refusal => "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0 -24 0M-8.5 8.5L8.5 -8.5",
            CueKind::Loss => "M-9 -9L9 9M9 -9L-9 9",
            CueKind::Recycle => "M-11 -2a11 11 0 0 1 20 -5m1 -6v7h-7M11 2a11 11 0 0 1 -20 5m-1 6v-7h7",
            CueKind::Collect => "M-11 -7h22M-4 -7v-4h8v4M-8 -7l1.5 19h13l1.5 -19M-2.5 -2v9M2.5 -2v9",
        };
        item.circle((0, 0), BADGE_RADIUS, Look::Strong, self.tone());
        if self.kind == CueKind::Crash {
            item.bolt((0, 0), 30, self.tone());
        } else {
            item.path(strokes, self.tone(), 2);
        }
        Some(item)
    }
}
