//! The checks on the timer's thread, each with an arrow to the object that it holds.

use super::{NOTE, PADDING, Picture, Places};
use crate::pulsar::model::{Check, CheckLine};
use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped};
use faultscope_scene::{Act, Font, Look, Rect};

pub const HEIGHT: i32 = 120;
const CHIP_HEIGHT: i32 = 58;
const GAP: i32 = 6;
/// The room for "+49,999".
const FOLD: i32 = 52;

impl Picture<'_> {
    pub(super) fn timers(&mut self) {
        let (state, area) = (self.state, self.places.timers);
        self.card("timer", area.joined(self.places.check), Tone::Plain);
        // A check means little without the op that its arrow points at.
        self.scene.part("timers", area.joined(self.places.cursor));
        let width = if area.w < 400 { 76 } else { 92 };
        let seat = Rect::new(area.right() - PADDING - width, area.y + PADDING, width, CHIP_HEIGHT);
        let mut frame = seat.moved((-width - 2 * GAP, 0));
        let (pending, stale) = (state.timers.len(), state.stale_timers());
        let mut summary = format!("{} scheduled", count(pending as u64, "check"));
        if stale > 0 {
            summary += &format!(", {} stale", grouped(stale as u64));
        }
        let below = seat.bottom() + 16;
        self.scene.label("scheduled", (frame.right(), below), &summary, NOTE.right());
        let ended = state.running.is_none() && state.op.is_some_and(|op| self.is_stolen(op));
        self.scene.label("running", (seat.centre().0, below), if ended { "ended" } else { "running" }, NOTE.centred());
        self.thread_caption();
        self.scene.describe(format!("The timer has {summary}."));
        self.running_chip(seat);

        // The oldest is next to the running one. A long list keeps its oldest checks and its newest.
        let (room, pitch) = (frame.right() - area.x - PADDING + GAP, width + GAP);
        let shown = if pending as i32 * pitch <= room { pending } else { ((room - FOLD) / pitch) as usize };
        for place in pending as i32..room / pitch {
            self.vacancy(format!("vacancy {place}"), frame.moved((-place * pitch, 0)));
        }
        for place in 0..shown {
            let last = place + 1 == shown;
            if last && shown < pending {
                let more = format!("+{}", grouped((pending - shown) as u64));
                let at = (frame.right() + GAP / 2 - FOLD / 2, frame.centre().1 + 4);
                self.scene.label("more timers", at, &more, NOTE.bold().centred());
                frame.x -= FOLD;
            }
            let check = state.timers[if last { pending - 1 } else { place }];
            self.check_chip(check, frame, false);
            if place == 0 {
                let chip = self.scene.items.last_mut().expect("the chip was just added");
                chip.acts(
                    Act::Steps(CheckLine::Look.verb().into()),
                    &format!("Fire the oldest timer, for {check}: check"),
                );
            }
            frame.x -= pitch;
        }
    }

    /// The running check; or the stale one that started the present read, so that the culprit stays in sight.
    fn running_chip(&mut self, seat: Rect) {
        let state = self.state;
        match (state.running, state.op, state.recent.mix_up) {
            (Some(running), ..) => self.check_chip(running.check, seat, false),
            (None, Some(op), Some((id, _))) if self.is_stolen(op) => {
                self.check_chip(Check { object: op.object, id, position: op.position }, seat, true);
            }
            _ => self.vacancy("vacant seat".into(), seat),
        }
    }

    fn vacancy(&mut self, key: String, frame: Rect) {
        self.scene.item(key, frame.corner()).rect(frame.local(), Look::Dashed, Tone::Muted);
    }

    /// Below the chips, where no arrow crosses it.
    fn thread_caption(&mut self) {
        let Places { timers: area, check, .. } = self.places;
        let (title, note) = match self.rules.delay_ms {
            0 => ("No timer", "a check runs on the dispatcher's thread".to_owned()),
            delay => ("Timer thread", format!("checks {delay} ms after a read parks")),
        };
        let (x, y) = (area.x + PADDING, area.bottom() - PADDING);
        self.scene.heading((x, y), title);
        self.scene.label("delay", (x + Font::HEADING.width(&title.to_ascii_uppercase()) + 6, y), &note, NOTE);
        let (from, to) = match check.y == area.y {
            true => ((0, PADDING), (0, check.h - PADDING)),
            false => ((PADDING, 0), (check.w - PADDING, 0)),
        };
        let at = (check.x - if check.y == area.y { GAP } else { 0 }, check.y);
        self.scene.item("divider", at).line(from, to, Tone::Muted, 1).dashed();
    }

    /// Adds the arrow, then the chip.
    fn check_chip(&mut self, check: Check, frame: Rect, culprit: bool) {
        let (title, look, tone) = match self.state.is_stale(check) {
            _ if culprit => ("took the op", Look::Strong, Tone::Bad),
            true => ("stale check", Look::Wash, Tone::Warn),
            false => ("check", Look::Wash, Tone::Accent),
        };
        let (from, target) = ((frame.centre().0, frame.y), self.object_frame(check.object));
        let arrow = self.scene.item(format!("arrow {}", check.id), (0, 0));
        if let Some(object) = target {
            // Tips spread along the object's edge in the order of the chips, so that arrows do not cross.
            let x = (object.centre().0 + (from.0 - object.centre().0) / 5).clamp(object.x + 10, object.right() - 10);
            let tip = (x, object.bottom() + 1);
            let shaft = arrow.curved_arrow([from, (from.0, from.1 - 30), (x, tip.1 + 36), tip], tone);
            if tone == Tone::Warn {
                shaft.dashed();
            }
        } else {
            arrow.line(from, (from.0, from.1 - 16), tone, 2).dashed();
            arrow.text((from.0, from.1 - 21), "discarded", NOTE.tone(tone).centred());
        }
        let chip = self.scene.item(format!("check {}", check.id), frame.corner());
        let middle = frame.w / 2;
        chip.rect(frame.local(), look, tone);
        chip.text((middle, 17), title, NOTE.bold().tone(tone).centred());
        chip.text((middle, 33), &check.object.to_string(), Font::CODE.size(12).bold().centred());
        chip.text((middle, 49), &format!("for {}", check.id), NOTE.tone(Tone::Plain).centred());
        chip.comes_from = target.map(Rect::corner);
        self.scene.describe(format!("A {} holds {check}.", if tone == Tone::Accent { "check" } else { "stale check" }));
    }
}
