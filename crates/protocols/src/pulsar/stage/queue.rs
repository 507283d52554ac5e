//! The ledger's `waitingCursors`, and the wake-up tasks that a publish makes of it.

use super::{NOTE, PADDING, Picture, offer};
use crate::pulsar::model::Step;
use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped};
use faultscope_scene::{Font, Look, Point, Rect};

const CHIP: Rect = Rect::new(0, 0, 58, 26);
const PITCH: i32 = CHIP.w + 5;
/// The room for "and 99,999 more".
const FOLD: i32 = 108;
const QUEUE_Y: i32 = 43;
const TASKS_Y: i32 = 93;

/// Where a chip comes from, and where it goes.
type Journey = (Point, Option<Point>);

impl Picture<'_> {
    pub(super) fn queue(&mut self) {
        let (state, card) = (self.state, self.places.queue);
        let leaking = state.queued > 1;
        let tone = if leaking { Tone::Bad } else { Tone::Plain };
        self.card("queue", card, tone);
        self.header("queue", "Ledger's queue", card, &[offer(Step::Notify)]);
        let (left, needless, length) = (card.x + PADDING, state.needless(), grouped(state.queued.into()));
        self.scene.label("queue name", (left, card.y + 20), "waitingCursors", Font::CODE.size(12).bold());
        let caption = match needless {
            0 => "to wake at the next publish".to_owned(),
            1 => "1 left over from an ended wait".to_owned(),
            _ => format!("{} left over from ended waits", grouped(needless.into())),
        };
        let caption_tone = if leaking {
            Tone::Bad
        } else if needless > 0 {
            Tone::Warn
        } else {
            Tone::Muted
        };
        self.scene.label("queue caption", (left, card.y + 35), &caption, NOTE.tone(caption_tone));
        let figure = Font::TITLE.size(26).tone(tone).right();
        self.scene.label("queue length", (card.right() - PADDING, card.y + 33), &length, figure);

        let (tasks, check) = ((left, card.y + TASKS_Y), self.places.check.centre());
        let cursor = self.places.cursor.centre();
        self.row("cursor", (left, card.y + QUEUE_Y), state.queued, needless, (check, None), "empty");
        self.scene.label("tasks name", (left, card.y + TASKS_Y - 6), "wake-up tasks", NOTE);
        self.row("wake", tasks, state.notifications, 0, ((left, card.y + QUEUE_Y), Some(cursor)), "none");
        let tasks = count(state.notifications.into(), "wake-up task");
        self.scene.describe(format!("waitingCursors has length {length} ({caption}), and the ledger has {tasks}."));
    }

    /// `length` chips of one name, folded to fit. The first `needless` are the older ones, which were left behind.
    fn row(&mut self, name: &str, at: Point, length: u32, needless: u32, (from, to): Journey, empty: &str) {
        let room = self.places.queue.w - 2 * PADDING + 5;
        let shown = if length as i32 * PITCH <= room { length } else { ((room - FOLD) / PITCH) as u32 };
        let alarm = if length > 1 { Tone::Bad } else { Tone::Warn };
        for index in 0..shown {
            let (look, tone) = match name {
                _ if index < needless => (Look::Hatched, alarm),
                "wake" => (Look::Wash, Tone::Good),
                _ => (Look::Wash, Tone::Accent),
            };
            let chip = self.scene.item(format!("{name} {index}"), (at.0 + index as i32 * PITCH, at.1));
            chip.rect(CHIP, look, tone);
            chip.text((CHIP.w / 2, 17), name, Font::CODE.size(12).centred());
            (chip.comes_from, chip.goes_to) = (Some(from), to);
        }
        if length == 0 {
            let hole = self.scene.item(format!("no {name}"), at);
            hole.rect(CHIP, Look::Dashed, Tone::Muted);
            hole.text((CHIP.w / 2, 17), empty, NOTE.centred());
        } else if shown < length {
            let more = format!("and {} more", grouped((length - shown).into()));
            let font = Font::BUTTON.tone(if needless > 0 { alarm } else { Tone::Muted });
            self.scene.label(format!("more {name}"), (at.0 + shown as i32 * PITCH + 2, at.1 + 17), &more, font);
        }
    }
}
