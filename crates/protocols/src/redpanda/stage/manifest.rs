//! The manifest's newest entries, each with an arrow to the cell at which `delta_offset_end` was measured.

use super::columns::{Column, covering};
use super::{GUTTER, NOTE, NUMBER, Stage, strip, write_fitting};
use crate::redpanda::model::{Entry, Meaning, Version};
use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped, or_none};
use faultscope_scene::{Font, Look, Rect};

const CARD_HEIGHT: i32 = 88;
const FIELD: Font = Font::CODE.size(11);

fn meaning(entry: &Entry) -> (&'static str, Tone) {
    match entry.meaning {
        Meaning::Absent => ("no end delta", Tone::Muted),
        Meaning::LastOffset => ("at the last offset", Tone::Warn),
        Meaning::NextOffset => ("at the next offset", Tone::Hue(2)),
    }
}

impl Stage<'_> {
    /// Returns the panel's frame.
    pub(super) fn manifest(&mut self, top: i32, columns: &[Column], log_bottom: i32) -> Rect {
        let entries = &self.state.manifest;
        let frame = self.panel("manifest", "Object store", "upload", top, CARD_HEIGHT + 12);
        self.scene.describe(format!("The manifest has {}.", count(entries.len() as u64, "entry")));
        self.scene.label("manifest title", (11, top + 75), "manifest", NOTE);
        let room = frame.right() - 6 - GUTTER;
        let Some(newest) = entries.last() else {
            let text = "No entry yet. A closed segment is uploaded here, and gets one.";
            self.scene.paragraph("no entry", (GUTTER, top + 47), room, text, Font::SMALL);
            return frame;
        };
        let width = (FIELD.width("committed_offset ") + NUMBER.width(&newest.segment.last.to_string()) + 16).max(156);
        let hidden = entries.len().saturating_sub(((room + 6) / (width + 6)).max(1) as usize);
        if hidden > 0 {
            self.scene.label("more entries", (11, top + 90), &format!("+ {} more", grouped(hidden as u64)), NOTE);
        }
        let first = self.jumped.map_or(hidden, |jumped| jumped.min(hidden));
        for (slot, index) in (0..).zip(first..first + entries.len() - hidden) {
            let entry = &entries[index];
            let card = Rect::new(GUTTER + slot * (width + 6), top + 6, width, CARD_HEIGHT);
            let origin = (covering(columns, entry.segment.base).x.min(self.width - width), log_bottom - strip::HEIGHT);
            self.entry(index, entry, card, origin);
            let Some(column) = entry.measured_at().map(|offset| covering(columns, offset)) else { continue };
            let is_newest = index + 1 == entries.len();
            if is_newest || !column.is_fold() {
                let (from, tip) = ((card.right() - 16, card.y), (column.centre(), log_bottom - 2));
                let (tone, arrow) = (meaning(entry).1, self.scene.item(format!("arrow {index}"), (0, 0)));
                arrow.curved_arrow([from, (from.0, tip.1 + 4), (tip.0, from.1 + 2), tip], tone);
            }
            if is_newest && !column.is_fold() {
                let ring = self.scene.item("measured", (column.x + 2, log_bottom - strip::DELTA_ROW));
                ring.path(
                    &format!("M4 0h{0}q4 0 4 4v11q0 4-4 4h-{0}q-4 0-4-4v-11q0-4 4-4Z", column.w - 12),
                    meaning(entry).1,
                    2,
                );
            }
        }
        frame
    }

    fn entry(&mut self, index: usize, entry: &Entry, card: Rect, origin: (i32, i32)) {
        let (segment, (measured, tone)) = (&entry.segment, meaning(entry));
        let passed_over = segment.records() > 0 && self.state.missed.binary_search(&segment.kafka_base()).is_ok();
        let item = self.scene.item(format!("entry {index}"), card.corner());
        item.comes_from = Some(origin);
        let (look, border) = if passed_over { (Look::Strong, Tone::Bad) } else { (Look::Outline, tone) };
        item.rect(card.local(), look, border);
        item.rect(Rect::new(3, 3, card.w - 6, 34), Look::Tint, tone);
        let fields = [
            (17, "delta_offset_end", entry.delta_offset_end(), tone),
            (51, "committed_offset", Some(segment.last), Tone::Plain),
            (66, "base_offset", Some(segment.base), Tone::Muted),
            (81, "delta_offset", Some(segment.delta_base.into()), Tone::Muted),
        ];
        let mut sentence = format!("Entry {}, written by a source that was {}:", index + 1, entry.written_by.name());
        for &(y, name, value, tone) in &fields {
            let font = if tone == Tone::Muted { NUMBER } else { NUMBER.bold() };
            let value = or_none(value);
            item.text((8, y), name, FIELD.tone(tone));
            item.text((card.w - 8, y), &value, font.tone(tone).right());
            sentence = format!("{sentence} {name} {value},");
        }
        let (caption, tone) = match self.rules.source {
            _ if passed_over => ("✕ passed over as empty".into(), Tone::Bad),
            Version::New => (format!("taken {measured}"), tone),
            _ => (format!("{} · {measured}", entry.written_by.name()), tone),
        };
        write_fitting(item, (8, 31), card.w - 12, &[&caption], NOTE.tone(tone));
        sentence = format!("{sentence} {caption}.");
        if let Some(offset) = entry.measured_at() {
            item.points(offset.to_string(), &sentence);
        }
        self.scene.describe(sentence);
    }
}
