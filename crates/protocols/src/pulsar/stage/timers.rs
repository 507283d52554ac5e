//! The checks, running and scheduled, each with an arrow to the object that it holds.

use faultscope_engine::{Tone, words};
use faultscope_scene::{Look, Rect};

use super::cursor::{self, Slot};
use super::layout::GAP;
use super::picture::Picture;
use crate::pulsar::model::op::{Check, OpId};
use crate::pulsar::model::outcome::{CheckFate, Claim, ClaimResult};
use crate::pulsar::model::step::{CheckLine, Step};
use crate::tiles::Tile;

const NOTE: i32 = 112;
const MOST_DRAWN: i32 = 3;

pub fn key(id: OpId) -> String {
    format!("check {id}")
}

fn width(picture: &Picture) -> i32 {
    if picture.layout.narrow { 98 } else { 124 }
}

fn room(picture: &Picture, body: Rect) -> usize {
    ((body.w - NOTE) / (width(picture) + GAP)).clamp(2, MOST_DRAWN) as usize
}

/// Where the check at this place in line is, or the last one that is drawn.
pub fn frame(picture: &Picture, place: usize) -> Option<Rect> {
    let body = picture.layout.timers?.body;
    let column = place.min(room(picture, body) - 1) as i32;
    Some(Rect::new(body.x + column * (width(picture) + GAP), body.y, width(picture), body.h))
}

/// The compare-and-set of the last step. Its check has ended, and stays for this one picture.
fn claim(picture: &Picture) -> Option<Claim> {
    picture.state.recent.claim.filter(|_| matches!(picture.took(), Some((Step::Check(CheckLine::Claim), _))))
}

pub fn draw(picture: &mut Picture) {
    let Some(row) = picture.layout.timers else { return };
    let (state, body) = (picture.state, row.body);
    picture.row("timers", row, "Checks", None);
    let begun = state.running.map(|running| running.check).or(claim(picture).map(|claim| claim.check));
    let (total, room) = (state.timers.len() + usize::from(begun.is_some()), room(picture, body));
    let mut checks: Vec<Check> = begun.iter().chain(&state.timers).take(room).copied().collect();
    // Only the newest can be the parked op's own, so it is never folded away.
    if let Some(&newest) = state.timers.back().filter(|_| total > room) {
        checks[room - 1] = newest;
    }
    for (place, &check) in checks.iter().enumerate() {
        draw_check(picture, check, place, Some(check) == begun);
    }
    let note = if total > room {
        Some((format!("and {} more", words::grouped((total - room) as u64)), Tone::Warn))
    } else {
        reason(picture).or((total == 0).then_some(("none", Tone::Muted))).map(|(text, tone)| (text.into(), tone))
    };
    if let Some((text, tone)) = note {
        let left = body.x + 3 + checks.len() as i32 * (width(picture) + GAP);
        picture.note("timers", Rect::new(left, body.y, body.right() - left, body.h), &text, tone);
    }
    let scheduled = words::count(state.timers.len() as u64, "check");
    picture.scene.describe(format!("The timer holds {scheduled}, {} stale.", state.stale_timers()));
}

fn reason(picture: &Picture) -> Option<(&'static str, Tone)> {
    let dropped = picture.state.recent.ending.is_some_and(|ending| ending.check == CheckFate::Dropped);
    match claim(picture).map(|claim| claim.result) {
        _ if !picture.brief.reasons => None,
        Some(ClaimResult::WonStale) => Some(("✕ started a read that is not its own", Tone::Bad)),
        Some(ClaimResult::OtherId) => Some(("✓ another id, so it leaves it", Tone::Good)),
        _ => dropped.then_some(("✓ the old check was cancelled", Tone::Good)),
    }
}

fn draw_check(picture: &mut Picture, check: Check, place: usize, begun: bool) {
    let Some(frame) = frame(picture, place) else { return };
    let (stale, result) = (picture.state.is_stale(check), claim(picture).filter(|_| begun).map(|claim| claim.result));
    let tone = match result {
        Some(ClaimResult::WonStale) => Tone::Bad,
        _ if stale => Tone::Warn,
        _ => Tone::Accent,
    };
    let look = if begun { Look::Strong } else { Look::Outline };
    let status = match result {
        _ if stale => "stale",
        Some(_) => "done",
        None if begun => "running",
        None => "due soon",
    };
    let tile = if picture.names_objects() {
        let tile = Tile::new(format!("holds {}", check.object), look, tone).or_title(check.object);
        tile.detail(format!("{} · {status}", check.id)).detail(status)
    } else {
        Tile::new("a check", look, tone).detail(status)
    };
    let parked = cursor::frame(picture, Slot::Parked).map(Rect::centre);
    picture.tile(key(check.id), frame, &tile).comes_from = parked;

    let Some(home) = cursor::home(picture, check.object).filter(|_| !stale || picture.names_objects()) else { return };
    let from = (frame.x + frame.w * 3 / 4, frame.y);
    let to = (home.x + home.w * (5 + place as i32) / 8, home.bottom() + 1);
    let curve = [from, (from.0, from.1 - 10), (from.0.midpoint(to.0).midpoint(to.0), to.1 + 14), to];
    let shaft = picture.scene.item(format!("arrow {}", check.id), (0, 0)).curved_arrow(curve, tone);
    if stale {
        shaft.dashed();
    }
}
