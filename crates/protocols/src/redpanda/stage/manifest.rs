//! The manifest's newest entries, and an arrow from `delta_offset_end` to the offset at which it was measured.

use faultscope_engine::Tone;
use faultscope_engine::words::{grouped, or_none};
use faultscope_scene::{Font, Look, Rect};

use super::columns::Content;
use super::log::ROW;
use super::picture::{Heading, Part, Picture, write_fitting};
use super::{controls, keys};
use crate::redpanda::model::manifest::{Entry, Meaning};

const GAP: i32 = 6;
const LINE: i32 = 18;
const ARROW_LANE: i32 = 18;
const FOLD: i32 = 50;
const MOST_ENTRIES: i32 = 4;

/// Returns the bottom.
pub fn draw(picture: &mut Picture, top: i32) -> i32 {
    let (entries, with_delta) = (&picture.state.manifest, picture.shows(Part::StoredDelta));
    let top = top + if with_delta && !picture.columns.is_empty() && !picture.is_narrow() { ARROW_LANE } else { 0 };
    let heading = Heading { key: keys::STORE, name: "Manifest", status: None, controls: controls::of_store(picture) };
    let body = picture.heading(top, 12, heading);
    let height = 8 + LINE * if with_delta { 3 } else { 2 };
    let figure = Font::BODY.bold().width(&or_none(entries.last().map(|entry| entry.segment.last)));
    let least = 130 + figure.max(if with_delta { 30 } else { 0 });
    let fitting = |room: i32| ((room + GAP) / (least + GAP)).clamp(1, MOST_ENTRIES) as usize;
    let first = if entries.len() <= fitting(body.w) { 0 } else { entries.len() - fitting(body.w - FOLD) };
    let mut x = body.x;
    if first > 0 {
        let item = picture.scene.item("earlier entries", (x + FOLD / 2 - 3, body.y + height / 2));
        item.text((0, -2), &grouped(first as u64), Font::HEADING.centred());
        item.text((0, 13), "more", Font::SMALL.centred());
        x += FOLD;
    }
    let width = ((body.x + body.w - x + GAP) / (entries.len() - first).max(1) as i32 - GAP).min(least + 36);
    for (index, entry) in entries.iter().enumerate().skip(first) {
        let frame = Rect::new(x, body.y, width, height);
        card(picture, frame, index, entry);
        if with_delta && index + 1 == entries.len() {
            arrow(picture, frame, entry);
        }
        x += width + GAP;
    }
    if entries.is_empty() {
        picture.scene.label("no entries", (x + 3, body.y + 26), "no entry yet", Font::BODY.tone(Tone::Muted));
    }
    picture.mark(Part::Manifest, Rect::new(body.x, body.y, body.w, height));
    body.heading_end.max(body.y + height + GAP)
}

fn tone(entry: &Entry) -> Tone {
    if entry.meaning == Meaning::NextOffset { Tone::Good } else { Tone::Warn }
}

fn card(picture: &mut Picture, frame: Rect, index: usize, entry: &Entry) {
    let with_delta = picture.shows(Part::StoredDelta);
    let item = picture.scene.item(keys::entry(index), frame.corner());
    item.rect(frame.local(), Look::Outline, if with_delta { tone(entry) } else { Tone::Plain });
    let mut field = |line: i32, name: &str, value: &str, tone| {
        let (y, bold) = (line * LINE, Font::BODY.bold().tone(tone).right());
        item.text((frame.w - 7, y), value, bold);
        write_fitting(item, (7, y), frame.w - 18 - bold.width(value), &[name], Font::BODY.tone(tone));
    };
    let segment = entry.segment;
    if !with_delta {
        field(1, "first offset", &segment.base.to_string(), Tone::Muted);
        return field(2, "committed_offset", &segment.last.to_string(), Tone::Plain);
    }
    field(1, "delta_offset_end", &or_none(entry.delta_offset_end()), tone(entry));
    field(3, "committed_offset", &segment.last.to_string(), Tone::Plain);
    let measured: &[&str] = match entry.meaning {
        Meaning::Absent => &["not stored before v22.3", "not stored"],
        Meaning::LastOffset => &["taken at the last offset"],
        Meaning::NextOffset => &["taken at the next offset"],
    };
    write_fitting(item, (7, 2 * LINE - 2), frame.w - 12, measured, Font::SMALL.tone(tone(entry)));
    picture.mark(Part::StoredDelta, Rect::new(frame.x, frame.y, frame.w, 2 * LINE + 3));
}

fn arrow(picture: &mut Picture, card: Rect, entry: &Entry) {
    let Some(offset) = entry.measured_at() else { return };
    let mut drawn = picture.columns.iter().filter(|column| column.content != Content::Fold);
    let Some(&column) = drawn.find(|column| column.covers(offset)) else { return };
    let (with_rows, end) = (picture.shows(Part::Offsets), picture.columns_end);
    let (from, tip) = ((card.right() - 16, card.y), (column.x + column.w / 2, end + 1));
    let item = picture.scene.item("measured at", (0, 0));
    item.curved_arrow([from, (from.0, tip.1 + 4), (tip.0, from.1 + 4), tip], tone(entry));
    if with_rows {
        item.ring(Rect::new(column.x + 4, end - 2 * ROW + 2, column.w - 8, ROW - 2), tone(entry));
    }
}
