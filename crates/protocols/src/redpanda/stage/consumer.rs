//! A ruler of the Kafka offsets that the replica serves or promises, with both high watermarks and the consumer.

use faultscope_engine::Tone;
use faultscope_engine::words::grouped;
use faultscope_scene::{Font, Item, Look, Rect, Scene};

use super::picture::{Heading, Part, Picture, write_fitting};
use super::stretches::{self, Fate, Stretch};
use super::{controls, keys};
use crate::redpanda::model::replica::Watermarks;

const FLAGS: i32 = 27;
const BAR: i32 = 40;
const POINTER: i32 = 26;

/// A high watermark's flag. Its pole stands at `x`.
struct Flag {
    key: &'static str,
    x: i32,
    text: String,
    tone: Tone,
}

/// Returns the bottom.
pub fn draw(picture: &mut Picture, top: i32) -> i32 {
    let (state, watermarks) = (picture.state, picture.rules.watermarks(picture.state));
    let status =
        (!state.missed.is_empty()).then(|| (format!("{} missed", grouped(state.missed.len() as u64)), Tone::Warn));
    let heading = Heading { key: keys::CONSUMER, name: "Consumer", status, controls: controls::of_consumer(picture) };
    let body = picture.heading(top, FLAGS + 8, heading);
    let bar = Rect::new(body.x + 2, body.y + FLAGS, body.w - 4, BAR);
    let mut stretches = stretches::cut(state, watermarks, if picture.is_narrow() { 1 } else { 2 });
    stretches::spread(&mut stretches, bar.x, bar.w);
    for stretch in &stretches {
        boxes(&mut picture.scene, stretch, bar.y);
    }
    if stretches.is_empty() {
        picture.scene.label(
            "no offsets",
            (bar.x + 10, bar.y + 25),
            "nothing to read yet",
            Font::BODY.tone(Tone::Muted),
        );
    }
    let edge = |offset| stretches.iter().rfind(|it| it.end <= offset).map_or(bar.x, |it| it.x + it.w);
    flags(&mut picture.scene, bar, watermarks, edge);
    pointer(picture, bar, edge(state.position));
    picture.mark(Part::Consumer, Rect::new(body.x, body.y, body.w, FLAGS + BAR + POINTER));
    body.heading_end.max(bar.bottom() + POINTER)
}

fn boxes(scene: &mut Scene, stretch: &Stretch, y: i32) {
    let (look, tone) = match stretch.fate {
        Fate::Read => (Look::Wash, Tone::Good),
        Fate::WithGaps => (Look::Wash, Tone::Warn),
        Fate::Missed | Fate::Hidden => (Look::Strong, Tone::Bad),
        Fate::Unread => (Look::Wash, Tone::Accent),
        Fate::Phantom => (Look::Hatched, Tone::Bad),
    };
    let (word, cells): (&str, _) = (stretch.fate.into(), if stretch.to_scale { stretch.len() } else { 1 });
    let (width, figure) = (stretch.w / cells as i32, Font::TITLE.centred());
    for (x, first) in (stretch.x..).step_by(width as usize).zip(stretch.from..stretch.from + cells) {
        let item = scene.item(keys::stretch(first), (x, y));
        item.rounded(Rect::new(1, 0, width - 2, BAR), 5, look, tone);
        if stretch.to_scale {
            write_fitting(
                item,
                (width / 2, 19),
                width - 4,
                &[&first.to_string(), &format!("…{:03}", first % 1000)],
                figure,
            );
            write_fitting(item, (width / 2, 34), width, &[word], Font::BODY.fitted(word, width - 10).centred());
        } else {
            let amount = grouped(stretch.len());
            write_fitting(item, (width / 2, 19), width - 4, &[&format!("{first} … {}", stretch.end - 1), "…"], figure);
            write_fitting(item, (width / 2, 34), width - 2, &[&format!("{amount} {word}"), word], Font::BODY.centred());
            break_mark(item, width, tone);
        }
    }
}

/// Two slashes, which say that a box is not to scale. They cross it whole where that leaves room for its words.
fn break_mark(item: &mut Item, width: i32, tone: Tone) {
    let strokes = if width >= 220 {
        format!("M22 -3l-8 {0}M28 -3l-8 {0}", BAR + 6)
    } else {
        format!("M12 -4l-3 8m8 -8l-3 8M12 {}l-3 8m8 -8l-3 8", BAR - 4)
    };
    item.path(&strokes, tone, 2);
}

/// Two flags lean away from each other, and stay over the bar.
fn flags(scene: &mut Scene, bar: Rect, Watermarks { reported, correct }: Watermarks, edge: impl Fn(u64) -> i32) {
    let mut plant = |Flag { key, x, text, tone }: &Flag, start: i32| {
        let item = scene.item(*key, (*x, bar.y));
        let foot = (*x).clamp(start + 10, start + Item::pill_width(text) - 10) - x;
        item.path(&format!("M{foot} {}L0 -1V{}", 20 - FLAGS, BAR + 1), *tone, 2);
        item.pill((start - x, -FLAGS), text, Look::Solid, *tone);
    };
    if reported == correct {
        let flag = Flag {
            key: "reported flag",
            x: edge(correct),
            text: format!("high watermark {correct}"),
            tone: Tone::Good,
        };
        let width = Item::pill_width(&flag.text);
        return plant(&flag, (flag.x - width / 2).min(bar.right() - width).max(bar.x));
    }
    let fits = Item::pill_width(&format!("reported {}", reported.max(correct))) * 2 + 4 <= bar.w;
    let flag = |key, name: &str, offset, tone| Flag {
        key,
        x: edge(offset),
        text: if fits { format!("{name} {offset}") } else { name.into() },
        tone,
    };
    let pair =
        (flag("correct flag", "correct", correct, Tone::Good), flag("reported flag", "reported", reported, Tone::Bad));
    let (low, high) = if correct < reported { pair } else { (pair.1, pair.0) };
    let (low_width, high_width) = (Item::pill_width(&low.text) + 4, Item::pill_width(&high.text));
    let high_start = (high.x - 12).max(bar.x + low_width).min(bar.right() - high_width);
    plant(&low, (low.x + 16).min(high_start).max(bar.x + low_width) - low_width);
    plant(&high, high_start);
}

fn pointer(picture: &mut Picture, bar: Rect, x: i32) {
    let (position, lag) = (picture.state.position, picture.rules.lag(picture.state));
    let is_stuck = lag > 0 && position >= picture.rules.watermarks(picture.state).correct;
    let text = format!("at {position}, with a lag of {}", grouped(lag));
    let font = Font::BODY.bold().tone(if is_stuck { Tone::Bad } else { Tone::Plain }).centred();
    let text = font.cut(&text, bar.w - 2);
    let half = font.width(&text) / 2 + 1;
    let item = picture.scene.item(keys::POSITION, (x, bar.bottom() + 2));
    item.polygon(&[(0, 0), (5, 7), (-5, 7)], Look::Solid, Tone::Plain);
    item.text((x.min(bar.right() - half).max(bar.x + half) - x, 20), &text, font);
}
