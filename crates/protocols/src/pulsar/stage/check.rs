//! `checkForNewEntries` as four lines from left to right, with what each found and where another thread cut in.

use faultscope_engine::{Member, Tone};
use faultscope_scene::{Font, Look, Rect};
use strum::VariantArray;

use super::layout::HEADROOM;
use super::picture::Picture;
use crate::pulsar::model::outcome::{ClaimResult, Intruder, Intrusion, Outcome, Progress};
use crate::pulsar::model::step::CheckLine;
use crate::tiles::Tile;

/// What a line does, in full and in short.
pub fn titles(line: CheckLine) -> [&'static str; 2] {
    match line {
        CheckLine::Look => ["look", "look"],
        CheckLine::Enqueue => ["join queue", "queue"],
        CheckLine::Recheck => ["look again", "2nd look"],
        CheckLine::Claim => ["start read", "start"],
    }
}

fn gap(picture: &Picture) -> i32 {
    if picture.layout.narrow { 8 } else { 16 }
}

pub fn frame(picture: &Picture, line: CheckLine) -> Option<Rect> {
    let (body, gap) = (picture.layout.check?.body, gap(picture));
    let width = ((body.w - 3 * gap) / 4).min(150);
    Some(Rect::new(body.x + line.index() as i32 * (width + gap), body.y, width, body.h))
}

/// The check that runs; or the last one, until another is due.
fn progress(picture: &Picture) -> Option<Progress> {
    let state = picture.state;
    let just_ran = matches!(picture.took(), Some((_, Outcome::Ran(_))));
    state.recent.progress.filter(|_| state.running.is_some() || state.timers.is_empty() || just_ran)
}

pub fn draw(picture: &mut Picture) {
    let Some(row) = picture.layout.check else { return };
    let lock = picture.rules.lock(picture.state);
    let title = if lock.is_some() { "Check, locked" } else { "Inside a check" };
    picture.row("check", row, title, Some("checkForNewEntries"));
    let (progress, next) = (progress(picture), picture.state.running.map(|running| running.next));
    let intrusion = progress.and_then(|progress| progress.intrusion);
    for &line in CheckLine::VARIANTS {
        let Some(frame) = frame(picture, line) else { continue };
        let (look, tone, details): (_, _, &[&str]) = match progress.and_then(|progress| finding(&progress, line)) {
            Some((tone, details)) => (Look::Wash, tone, details),
            None if next == Some(line) => (Look::Solid, Tone::Accent, &["next"]),
            None if progress.is_some() && next.is_none_or(|next| next.index() > line.index()) => {
                (Look::Dashed, Tone::Muted, &["skipped"])
            }
            None => (Look::Outline, Tone::Muted, &[]),
        };
        let [title, short] = titles(line);
        let tile = details.iter().fold(Tile::new(title, look, tone).or_title(short), Tile::detail);
        picture.tile(format!("line {}", line.verb()), frame, &tile);
        picture.scene.describe(format!("The check's line “{title}”: {}.", details.first().unwrap_or(&"not run")));
        if line != CheckLine::Look && intrusion.is_none_or(|it| it.before != Some(line)) && !picture.layout.narrow {
            let arrow = picture.scene.item(format!("to {}", line.verb()), (frame.x - 11, frame.centre().1));
            arrow.polygon(&[(0, -5), (7, 0), (0, 5)], Look::Solid, Tone::Muted);
        }
    }
    if let Some(intrusion) = intrusion {
        flag(picture, intrusion);
    }
    if let Some(lock) = lock {
        picture.scene.describe(format!("The check holds the {lock}."));
    }
}

/// What a line that has run made of it, from the fullest wording to the shortest.
fn finding(progress: &Progress, line: CheckLine) -> Option<(Tone, &'static [&'static str])> {
    let sight = |found: bool| (Tone::Plain, if found { &["an entry"] } else { &["nothing"] } as &[&str]);
    Some(match line {
        CheckLine::Look => sight(progress.first_look_found),
        CheckLine::Enqueue if progress.added? => (Tone::Plain, &["joined"]),
        CheckLine::Enqueue => (Tone::Good, &["already there", "no need"]),
        CheckLine::Recheck => sight(progress.second_look_found?),
        CheckLine::Claim => match progress.claim? {
            ClaimResult::Won => (Tone::Plain, &["started"]),
            ClaimResult::WonStale => (Tone::Bad, &["✕ another's", "✕ stale"]),
            ClaimResult::NothingParked => (Tone::Plain, &["too late"]),
            ClaimResult::OtherObject | ClaimResult::OtherId => (Tone::Good, &["not its own", "left it"]),
        },
    })
}

/// The race: a flag between the two lines that another thread came between.
fn flag(picture: &mut Picture, Intrusion { by, before }: Intrusion) {
    let Some(line) = frame(picture, before.unwrap_or(CheckLine::Claim)) else { return };
    let (text, tone, pole) = match (by, before) {
        (_, None) => ("✓ the cancel waited", Tone::Good, line.right() - 1),
        (Intruder::Publish, _) => ("an entry lands", Tone::Plain, line.x - gap(picture) / 2),
        (Intruder::Cancel, _) => ("the cancel cuts in", Tone::Plain, line.x - gap(picture) / 2),
    };
    let font = Font::TITLE.size(15).on_solid().centred();
    let (width, height) = (font.width(text) + 14, HEADROOM - 6);
    let left = if pole + width < picture.scene.width { 0 } else { -width };
    let item = picture.scene.item("flag", (pole, line.y - HEADROOM + 3));
    item.line((0, 0), (0, HEADROOM - 3 + line.h), tone, 3);
    item.rounded(Rect::new(left, 0, width, height), 2, Look::Solid, tone);
    item.text((left + width / 2, 15), text, font);
    let place = before.map_or_else(|| "After the check".into(), |line| format!("Before “{}”", titles(line)[0]));
    picture.scene.describe(format!("{place}, {}.", text.trim_start_matches("✓ ")));
}
