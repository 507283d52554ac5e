//! The log as cells, boxed by segment, over three aligned rows of numbers.

use super::columns::{self, Column};
use super::{NOTE, NUMBER, Stage, WIDE, write_fitting};
use crate::redpanda::model::BatchKind;
use faultscope_engine::Tone;
use faultscope_engine::words::count;
use faultscope_scene::{Act, Attention, Font, Look, Rect};

/// The band for a segment's title.
const HEADER: i32 = 21;
const CELL: i32 = 26;
const ROW: i32 = 20;
const COLUMN: i32 = CELL + 2 + 3 * ROW;
pub const HEIGHT: i32 = HEADER + COLUMN + 2;
/// From the strip's bottom up to the top of the delta row.
pub const DELTA_ROW: i32 = 2 * ROW + 2;
/// How far a segment's box reaches beyond its cells.
const PADDING: i32 = 3;

const ROWS: [[&str; 2]; 3] = [["log offset", "log"], ["− delta", "− delta"], ["= Kafka offset", "= Kafka"]];

/// The baseline of a row of numbers, from the column's top.
fn baseline(row: i32) -> i32 {
    CELL + 16 + row * ROW
}

fn fold_toggle(first: u64) -> String {
    format!("from {first}")
}

impl Stage<'_> {
    /// Returns the columns and the strip's bottom.
    pub(super) fn log(&mut self, top: i32, attention: &Attention) -> (Vec<Column>, i32) {
        let log = &self.state.log;
        let mut opened = attention.opened.iter().filter_map(|toggle| toggle.strip_prefix("from ")?.parse().ok());
        let opened = opened.rfind(|&first: &u64| first < log.next_offset);
        let left = if self.width < WIDE { 51 } else { 92 };
        let columns = columns::lay_out(self.state, left, self.width - 1, opened, self.jumped);
        self.translation(top + 16);
        let frame = Rect::new(0, top + 24, self.width, HEIGHT);
        let cells = frame.y + HEADER;

        for group in columns.chunk_by(|left, right| left.segment == right.segment) {
            self.segment(group, frame.y);
        }
        let labels = self.scene.item("row labels", (0, cells));
        for (row, names) in (0..).zip(&ROWS) {
            let font = if row == 2 { NOTE.tone(Tone::Plain) } else { NOTE };
            write_fitting(labels, (left - 7, baseline(row)), left - 7, names, font.right());
        }
        for column in &columns {
            if column.is_fold() { self.fold(column, cells) } else { self.cell(column, cells) }
        }
        if let Some(first) = opened {
            let button = self.scene.item("fold again", (1, cells));
            button.rect(Rect::new(0, 0, left - 9, CELL), Look::Button, Tone::Accent);
            button.text((left / 2 - 4, 17), "Fold", Font::BUTTON.tone(Tone::Accent).centred());
            button.acts(Act::Toggle(fold_toggle(first)), "Fold the opened offsets again");
        }
        self.scene.part("log", frame);
        self.scene.part("offsets", Rect::new(0, cells + CELL + 4, self.width, 3 * ROW));
        (columns, frame.bottom())
    }

    /// Works out the Kafka offset of the cell that is pointed at, or else of the log's end.
    fn translation(&mut self, y: i32) {
        let log = &self.state.log;
        let offset = self.pointed.unwrap_or(log.next_offset);
        let sum = format!("{offset} − {} = {}", log.delta(offset), log.kafka(offset));
        let (long, short, font) = match self.pointed {
            Some(_) => ("kafka = offset − delta", "kafka", NUMBER.bold().tone(Tone::Accent)),
            None => ("The source's own high watermark", "Source's HWM", Font::SMALL),
        };
        let texts = [&*format!("{long}: {sum}"), &format!("{short}: {sum}"), &sum];
        write_fitting(self.scene.item("translation", (0, y)), (0, 0), self.width, &texts, font);
        self.scene.describe(format!(
            "The source is {}, in term {}. Its log ends before offset {}, and its high watermark is {}.",
            self.state.source.name(),
            log.term,
            log.next_offset,
            log.high_watermark()
        ));
    }

    fn segment(&mut self, group: &[Column], top: i32) {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let Some((index, segment)) = first.segment.and_then(|index| Some((index, self.state.log.segment(index)?)))
        else {
            return;
        };
        let status = self.state.segment_state(index);
        let (look, tone, mark) = match status {
            "uploaded" => (Look::Card, Tone::Good, "✓"),
            "closed" => (Look::Card, Tone::Warn, "↓"),
            _ => (Look::Dashed, Tone::Muted, "…"),
        };
        let frame = Rect::new(0, 0, last.x + last.w - first.x + 2 * PADDING, HEIGHT);
        let full = format!("segment {segment} · term {} · {status}", segment.term);
        let item = self.scene.item(format!("segment {index}"), (first.x - PADDING, top));
        item.rect(frame, look, tone);
        let titles = [&*full, &full["segment ".len()..], &format!("{segment} {status}"), status, mark];
        write_fitting(item, (5, 15), frame.w - 6, &titles, NOTE.tone(tone));
        let records = count(segment.records(), "record");
        self.scene.describe(format!("Segment {segment}, of term {}, is {status} and holds {records}.", segment.term));
    }

    fn cell(&mut self, column: &Column, top: i32) {
        let (log, offset) = (&self.state.log, column.first);
        let kind = log.row(offset).map(|row| row.kind);
        let (names, look, tone) = match kind {
            Some(BatchKind::Data) => (["record", "rec"], Look::Wash, Tone::Accent),
            Some(BatchKind::Archival) => (["archival", "arc"], Look::Solid, Tone::Hue(5)),
            Some(_) => (["config", "cfg"], Look::Solid, Tone::Hue(1)),
            None => (["next", "next"], Look::Dashed, Tone::Muted),
        };
        let (delta, kafka, middle) = (log.delta(offset), log.kafka(offset), column.w / 2);
        let pointed = self.pointed == Some(offset);
        let key = if kind.is_some() { format!("cell {offset}") } else { "cell next".into() };
        let item = self.scene.item(key, (column.x, top));
        let whole = Rect::new(0, 0, column.w, COLUMN);
        if pointed {
            item.rect(whole, Look::Wash, Tone::Accent);
        }
        item.rect(Rect::new(1, 1, column.w - 2, CELL - 1), look, tone);
        let font = if look == Look::Solid { NOTE.on_solid() } else { NOTE.tone(tone) };
        write_fitting(item, (middle, 17), column.w - 3, &names, font.centred());
        for (row, number) in (0..).zip([offset, delta, kafka]) {
            // A non-data batch has a Kafka offset only in the sense of the sum, so it is greyed.
            let font = match (row, kind) {
                _ if pointed => NUMBER.bold().tone(Tone::Accent),
                (2, Some(BatchKind::Data)) => NUMBER.bold().tone(Tone::Accent),
                (2, _) => NUMBER.tone(Tone::Muted),
                _ => NUMBER,
            };
            item.text((middle, baseline(row)), &number.to_string(), font.centred());
        }
        item.hit_area(whole);
        let what = kind.map_or("past the end", BatchKind::name);
        let name = format!("Log offset {offset}, {what}: delta {delta}, Kafka offset {kafka}.");
        item.points(offset.to_string(), &name);
        self.scene.describe(name);
    }

    fn fold(&mut self, column: &Column, top: i32) {
        let (log, &Column { first, last, x, w, .. }) = (&self.state.log, column);
        let only_records = log.delta(first) == log.delta(last + 1);
        let (noun, tone) = if only_records { ("record", Tone::Accent) } else { ("offset", Tone::Muted) };
        let amount = count(last - first + 1, noun);
        let item = self.scene.item(format!("fold {first}"), (x, top));
        // A stack of cells.
        item.rect(Rect::new(5, 1, w - 6, CELL - 1), Look::Wash, tone);
        item.rect(Rect::new(1, 1, w - 6, CELL - 1), Look::Wash, tone);
        let names = [&*format!("+ {amount}"), &column.hidden()];
        write_fitting(item, (w / 2 - 2, 17), w - 8, &names, NOTE.tone(tone).centred());
        let ends = [(first, last), (log.delta(first), log.delta(last)), (log.kafka(first), log.kafka(last))];
        for (row, (from, to)) in (0..).zip(ends) {
            let span = if from == to { from.to_string() } else { format!("{from} … {to}") };
            write_fitting(item, (w / 2, baseline(row)), w - 6, &[&span, "…"], NUMBER.tone(Tone::Muted).centred());
        }
        item.hit_area(Rect::new(0, 0, w, COLUMN));
        item.acts(Act::Toggle(fold_toggle(first)), &format!("Open the {amount} from {first} to {last}"));
        self.scene.describe(format!("Log offsets {first} to {last} are folded: {amount}."));
    }
}
