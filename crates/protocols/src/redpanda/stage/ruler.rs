//! The Kafka offsets that the replica serves or promises, with both high watermarks and the consumer.

use super::{GUTTER, NOTE, NUMBER, Stage, WIDE, write_fitting};
use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped};
use faultscope_scene::{Font, Item, Look, Rect};

const BAR: i32 = 36;
const CELL: i32 = 58;
/// A longer stretch is one bar, not a cell for each offset.
const MOST_CELLS: u64 = 6;
/// From the top of the flags to the top of the bar.
const FLAGS: i32 = 28;

/// Kafka offsets with the same fate.
struct Stretch {
    from: u64,
    end: u64,
    word: &'static str,
    look: Look,
    tone: Tone,
    x: i32,
    w: i32,
}

impl Stretch {
    fn len(&self) -> u64 {
        self.end - self.from
    }

    /// What it would like beyond the width of one cell.
    fn wanted(&self) -> i32 {
        (self.len().min(MOST_CELLS + 1) as i32 - 1) * CELL
    }
}

impl Stage<'_> {
    /// Returns the panel's bottom.
    pub(super) fn consumer(&mut self, top: i32) -> i32 {
        let stacked = self.width < WIDE;
        let (left, y) = if stacked { (11, top + 62 + FLAGS) } else { (GUTTER, top + 7 + FLAGS) };
        let frame = self.panel("consumer", "Consumer", "fetch", top, y + BAR + 28 - top);
        let span = (left, frame.right() - 10);
        let (position, missed, lag) = (self.state.position, self.state.missed.len() as u64, self.rules.lag(self.state));
        let caption = if stacked { (GUTTER, top + 47) } else { (11, top + 75) };
        self.scene.label("ruler title", caption, "Kafka offsets", NOTE);
        if missed > 0 {
            let at = (caption.0, caption.1 + if stacked { -27 } else { 14 });
            self.scene.label("missed", at, &format!("✕ {} missed", grouped(missed)), NOTE.bold().tone(Tone::Bad));
        }
        self.scene.describe(format!(
            "The consumer is at Kafka offset {position} with a lag of {lag}, and has missed {}.",
            count(missed, "record")
        ));

        let axis = self.scene.item("axis", (0, y + BAR / 2));
        axis.line((left, 0), (span.1, 0), Tone::Muted, 1).dashed();
        let stretches = self.stretches(left, span.1 - 14, if stacked { 1 } else { 2 });
        stretches.iter().for_each(|stretch| self.stretch(stretch, y));
        let edge = |offset| stretches.iter().rfind(|it| it.end <= offset).map_or(left, |it| it.x + it.w);
        let (reported, correct) = self.rules.watermarks(self.state);
        self.flags([(reported, edge(reported)), (correct, edge(correct))], y, span);

        let (x, text) = (edge(position), format!("consumer at {position} · lag {}", grouped(lag)));
        let half = Font::BUTTON.width(&text) / 2 + 1;
        let item = self.scene.item("consumer", (x, y + BAR + 3));
        item.polygon(&[(0, 0), (5, 7), (-5, 7)], Look::Solid, Tone::Plain);
        item.text((x.min(span.1 - half).max(left + half) - x, 18), &text, Font::BUTTON.centred());
        frame.bottom()
    }

    /// Cuts the offsets wherever their fate changes, but only at the latest `misses` of the missed ones.
    fn stretches(&self, left: i32, right: i32, misses: usize) -> Vec<Stretch> {
        let (position, (reported, correct)) = (self.state.position, self.rules.watermarks(self.state));
        let (earlier, missed) = self.state.missed.split_at(self.state.missed.len().saturating_sub(misses));
        let mut cuts = vec![position, reported, correct];
        missed.iter().for_each(|&offset| cuts.extend([offset, offset + 1]));
        let (mut stretches, mut from) = (Vec::new(), 0);
        while let Some(&end) = cuts.iter().filter(|&&cut| cut > from).min() {
            let (word, look, tone) = match from {
                _ if from >= correct => ("phantom", Look::Hatched, Tone::Bad),
                _ if missed.contains(&from) => ("missed", Look::Strong, Tone::Bad),
                0 if !earlier.is_empty() => ("with gaps", Look::Wash, Tone::Warn),
                _ if from < position => ("read", Look::Wash, Tone::Good),
                _ if from >= reported => ("hidden", Look::Strong, Tone::Warn),
                _ => ("unread", Look::Wash, Tone::Accent),
            };
            stretches.push(Stretch { from, end, word, look, tone, x: 0, w: 0 });
            from = end;
        }
        // Each gets one cell. Short ones then spread into a cell for each offset, and the rest share what is left.
        let mut spare = right - left - CELL * stretches.len() as i32;
        for stretch in stretches.iter_mut().rev() {
            if stretch.len() <= MOST_CELLS && stretch.wanted() <= spare * 2 / 3 {
                stretch.w = CELL + stretch.wanted();
                spare -= stretch.wanted();
            }
        }
        let bars = stretches.iter().filter(|stretch| stretch.w == 0).count() as i32;
        let mut x = left;
        for stretch in &mut stretches {
            if stretch.w == 0 {
                stretch.w = CELL + (spare / bars).min(stretch.wanted());
            }
            stretch.x = x;
            x += stretch.w;
        }
        stretches
    }

    fn stretch(&mut self, stretch: &Stretch, y: i32) {
        let &Stretch { from, end, word, look, tone, x, w } = stretch;
        let cells = if stretch.len() <= MOST_CELLS && w >= CELL + stretch.wanted() { stretch.len() } else { 1 };
        let (w, each) = (w / cells as i32, stretch.len() / cells);
        for cell in 0..cells {
            let first = from + cell;
            let item = self.scene.item(format!("kafka {first}"), (x + cell as i32 * w, y));
            item.rect(Rect::new(1, 0, w - 2, BAR), look, tone);
            let span = if each == 1 { first.to_string() } else { format!("{first} … {}", end - 1) };
            let amount = if each == 1 { "…".into() } else { format!("×{}", grouped(each)) };
            write_fitting(item, (w / 2, 16), w - 6, &[&span, &amount, "…"], NUMBER.bold().tone(tone).centred());
            let counted = if each == 1 { word.into() } else { format!("{} {word}", grouped(each)) };
            write_fitting(item, (w / 2, 29), w - 4, &[&counted, word], NOTE.tone(tone).centred());
        }
        self.scene.describe(format!("Kafka offsets {from} to {}: {word}.", end - 1));
    }

    /// Each watermark is `(offset, x)`. Their flags lean away from each other, and stay within `left` and `right`.
    fn flags(&mut self, [reported, correct]: [(u64, i32); 2], y: i32, (left, right): (i32, i32)) {
        let mut flag = |key: &str, x: i32, start: i32, text: &str, tone| {
            let item = self.scene.item(key, (x, y));
            let foot = x.max(start + 10).min(start + Item::pill_width(text) - 10) - x;
            item.path(&format!("M{foot} {}L0 -2V{}", 18 - FLAGS, BAR + 1), tone, 2);
            item.pill((start - x, -FLAGS), text, Look::Solid, tone);
        };
        if reported.0 == correct.0 {
            let text = format!("reported = correct = {}", correct.0);
            let width = Item::pill_width(&text);
            let start = (correct.1 - width / 2).min(right - width).max(left);
            return flag("reported flag", correct.1, start, &text, Tone::Good);
        }
        let mut flags = [
            ("correct flag", correct.1, format!("correct {}", correct.0), Tone::Good),
            ("reported flag", reported.1, format!("reported {}", reported.0), Tone::Bad),
        ];
        if reported.0 < correct.0 {
            flags.swap(0, 1);
        }
        let [low, high] = &flags;
        let (low_width, high_width) = (Item::pill_width(&low.2) + 4, Item::pill_width(&high.2));
        let high_start = (high.1 - 12).max(left + low_width).min(right - high_width);
        let low_start = (low.1 + 16).min(high_start).max(left + low_width) - low_width;
        flag(low.0, low.1, low_start, &low.2, low.3);
        flag(high.0, high.1, high_start, &high.2, high.3);
    }
}
