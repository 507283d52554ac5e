//! The topic's newest entries, with the cursor's two positions.

use super::{NOTE, PADDING, Picture, offer};
use crate::pulsar::model::Step;
use faultscope_engine::Tone;
use faultscope_engine::words::count;
use faultscope_scene::{Font, Look, Rect};

pub const HEIGHT: i32 = 90;
const CHIP: Rect = Rect::new(0, 0, 47, 38);
const PITCH: i32 = CHIP.w + 4;
const MARKER: Font = Font::CODE.size(11).bold();

impl Picture<'_> {
    pub(super) fn entries(&mut self) {
        let (state, card) = (self.state, self.places.entries);
        self.card("entries", card, Tone::Plain);
        self.header("entries", "Topic's entries", card, &[offer(Step::Publish), offer(Step::Ack)]);
        // One cell is for the entry that does not exist yet, and one for the fold if there is one.
        let cells = ((card.w - 2 * PADDING + 4) / PITCH) as u32;
        let folded = if state.entries < cells { 0 } else { state.entries + 2 - cells };
        let cell = |entry: u32| (entry + u32::from(folded > 0)).saturating_sub(folded) as i32;
        let left = |entry: u32| card.x + PADDING + cell(entry) * PITCH;
        let y = card.y + 26;
        if folded > 0 {
            self.entry_chip("older entries".into(), (left(0), y), &format!("+{folded}"), "older", Tone::Muted);
        }
        for entry in folded..state.entries {
            let twice = state.recent.repeat.is_some_and(|sent| (sent.first..sent.fresh).contains(&entry));
            let (status, tone) = match entry {
                _ if twice => ("twice", Tone::Bad),
                _ if entry < state.acked => ("acked", Tone::Muted),
                _ if entry < state.read_position => ("sent", Tone::Good),
                _ => ("unread", Tone::Accent),
            };
            self.entry_chip(format!("entry {entry}"), (left(entry), y), &entry.to_string(), status, tone);
        }
        let next = self.scene.item("next entry", (left(state.entries), y));
        next.rect(CHIP, Look::Dashed, Tone::Muted);
        next.text((CHIP.w / 2, 23), "next", NOTE.centred());

        let (acked, read) =
            (format!("markDelete {}", state.mark_delete()), format!("readPosition {}", state.read_position));
        let acked_x = state.acked.checked_sub(1).map_or(card.x + PADDING - 3, |entry| left(entry) + CHIP.w / 2);
        self.marker("markDelete", (acked_x, y - 3), -1, &acked, Tone::Muted);
        self.marker("readPosition", (left(state.read_position) + CHIP.w / 2, y + CHIP.h + 3), 1, &read, Tone::Good);
        self.scene
            .describe(format!("The topic has {}, with {acked} and {read}.", count(state.entries.into(), "entry")));
    }

    fn entry_chip(&mut self, key: String, at: (i32, i32), number: &str, status: &str, tone: Tone) {
        let card = self.places.entries;
        let chip = self.scene.item(key, at);
        chip.rect(CHIP, if tone == Tone::Bad { Look::Strong } else { Look::Wash }, tone);
        chip.text((CHIP.w / 2, 16), number, Font::CODE.size(12).bold().centred());
        chip.text((CHIP.w / 2, 31), status, NOTE.tone(tone).centred());
        chip.comes_from = Some((card.right() - 110, card.y - 30));
        chip.goes_to = Some((card.x + PADDING, at.1));
    }

    /// A triangle with its tip at `tip` and its base `away` from the entries, labelled on the side that has room.
    fn marker(&mut self, key: &str, tip: (i32, i32), away: i32, text: &str, tone: Tone) {
        let fits_right = tip.0 + 9 + MARKER.width(text) < self.places.entries.right() - 4;
        let (x, font) = if fits_right { (9, MARKER) } else { (-9, MARKER.right()) };
        let marker = self.scene.item(key, tip);
        marker.polygon(&[(0, 0), (-5, 9 * away), (5, 9 * away)], Look::Solid, tone);
        marker.text((x, 4 + 8 * away), text, font.tone(tone));
    }
}
