//! The source's log as a strip of cells, boxed by segment, with the delta and the Kafka offset beneath.

use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped};
use faultscope_scene::{BUTTON_HEIGHT, Font, Item, Look, Rect};

use super::columns::{self, Column, Content};
use super::picture::{Heading, MARGIN, Part, Picture, version_status, write_fitting};
use super::{controls, keys};
use crate::redpanda::model::log::{BatchKind, Log};
use crate::redpanda::model::state::SegmentState;
use crate::staging::control::Control;

const CELL: i32 = 44;
pub const ROW: i32 = 22;
const SEGMENT_LANE: i32 = 20;
/// Round the cells of a segment.
const PADDING: i32 = 3;
/// The names of the rows on a narrow stage.
const NARROW_MARGIN: i32 = 44;

/// Returns the bottom.
pub fn draw(picture: &mut Picture, mut top: i32) -> i32 {
    let (state, with_rows) = (picture.state, picture.shows(Part::Offsets));
    let mut controls = controls::of_source(picture);
    if controls::source_has_a_row(picture) {
        let end = (picture.scene.width - 1, top);
        Control::row(&mut picture.scene, picture.moment, end, std::mem::take(&mut controls));
        top += BUTTON_HEIGHT + 6;
    }
    let lane = if picture.shows(Part::Segments) { SEGMENT_LANE } else { 0 };
    let status = status(picture);
    let drop = lane + if status.is_some() { 4 } else { 12 };
    let body = picture.heading(top, drop, Heading { key: keys::SOURCE, name: "Source's log", status, controls });
    let inset = PADDING + if with_rows && picture.is_narrow() { NARROW_MARGIN } else { 0 };
    let (left, room) = (body.x + inset, body.w - inset - PADDING);
    // The rows' names stand in the margin, below whatever else is there.
    let y = (body.y + lane).max(if with_rows { body.heading_end - CELL - 4 } else { 0 });
    let columns = columns::lay_out(state, with_rows, left, room);
    let end = y + CELL + if with_rows { 2 * ROW } else { 0 };
    if picture.shows(Part::Segments) {
        segments(picture, &columns, y - lane, end + PADDING);
    }
    for column in &columns {
        let item = picture.scene.item(keys::cell(column.first), (column.x, y));
        cell(item, column);
        if with_rows {
            rows(item, &state.log, column);
        }
    }
    if columns.is_empty() {
        picture.scene.label("empty log", (left, y + 27), "empty", Font::BODY.tone(Tone::Muted));
    }
    if with_rows {
        let names = if picture.is_narrow() { ["delta", "Kafka"] } else { ["− delta", "= Kafka offset"] };
        let item = picture.scene.item("row names", (left - PADDING - 5, y + CELL));
        for (row, name) in (1..).zip(names) {
            item.text(
                (0, row * ROW - 5),
                name,
                Font::BODY.fitted(name, MARGIN.min(left) - 9).tone(Tone::Muted).right(),
            );
        }
        picture.mark(Part::Offsets, Rect::new(1, y + CELL + 4, left + room - 1, 2 * ROW - 4));
    }
    picture.mark(Part::Log, Rect::new(left, y, room, CELL));
    (picture.columns, picture.columns_end) = (columns, end);
    body.heading_end.max(end + PADDING + 4)
}

fn status(picture: &Picture) -> Option<(String, Tone)> {
    let crashes = picture.state.crashes;
    let crashed = (crashes > 0).then(|| (count(crashes.into(), "crash"), Tone::Bad));
    version_status(picture.rules.source, picture.state.source).or(crashed)
}

/// `2`, or `2 … 138`.
fn span(first: u64, last: u64) -> [String; 2] {
    if first == last {
        [first.to_string(), String::new()]
    } else {
        [format!("{first} … {last}"), format!("…{last}")]
    }
}

fn cell(item: &mut Item, column: &Column) {
    let (frame, middle) = (Rect::new(0, 0, column.w, CELL), column.w / 2);
    let records = count(column.len(), "record");
    let (look, tone, words): (_, _, &[&str]) = match column.content {
        Content::Batch(BatchKind::Data) if column.len() > 1 => (Look::Solid, Tone::Accent, &[&records, "records"]),
        Content::Batch(BatchKind::Data) => (Look::Solid, Tone::Accent, &["record"]),
        Content::Batch(BatchKind::Archival) => (Look::Wash, Tone::Hue(5), &["upload"]),
        Content::Batch(_) => (Look::Wash, Tone::Hue(1), &["config"]),
        Content::Next => (Look::Dashed, Tone::Muted, &["next"]),
        Content::Fold => {
            item.text((middle, 20), &grouped(column.len()), Font::HEADING.centred());
            return item.text((middle, 35), "more", Font::SMALL.centred());
        }
    };
    let ink = |font: Font| if look == Look::Solid { font.on_solid() } else { font }.centred();
    let [whole, end] = span(column.first, column.last);
    item.rounded(frame, 5, look, tone);
    write_fitting(item, (middle, 20), column.w - 4, &[&whole, &end], ink(Font::TITLE.size(17)));
    write_fitting(item, (middle, 37), column.w - 1, words, ink(Font::BODY));
}

fn rows(item: &mut Item, log: &Log, column: &Column) {
    if column.content == Content::Fold {
        return;
    }
    let (middle, font) = (column.w / 2, Font::BODY.size(15).centred());
    write_fitting(item, (middle, CELL + ROW - 5), column.w, &[&log.delta(column.first).to_string()], font);
    let is_record = column.content == Content::Batch(BatchKind::Data);
    let font = if is_record { font.bold().tone(Tone::Accent) } else { font.tone(Tone::Muted) };
    let [whole, end] = span(log.kafka(column.first), log.kafka(column.last));
    write_fitting(item, (middle, CELL + 2 * ROW - 5), column.w, &[&whole, &end], font);
}

fn segments(picture: &mut Picture, columns: &[Column], top: i32, bottom: i32) {
    for group in columns.chunk_by(|left, right| left.segment == right.segment) {
        let Some(index) = group[0].segment else { continue };
        let (left, right) = (group[0].x - PADDING, group[group.len() - 1].right() + PADDING);
        let frame = Rect::new(left, top, right - left, bottom - top);
        let state = picture.state.segment_state(index);
        let name: &str = state.into();
        let (look, tone) =
            if state == SegmentState::Open { (Look::Dashed, Tone::Muted) } else { (Look::Card, Tone::Plain) };
        let item = picture.scene.item(keys::segment(index), frame.corner());
        item.rect(frame.local(), look, tone);
        write_fitting(item, (5, 15), frame.w - 6, &[&format!("{name} segment"), name], Font::BODY.tone(Tone::Muted));
        picture.mark(Part::Segments, frame);
    }
}
