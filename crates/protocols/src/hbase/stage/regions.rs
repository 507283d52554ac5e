//! A band for each region: its name, its controls, and its line of ids.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Point, Rect};

use super::focus::Focus;
use super::picture::{GAP, MARGIN, Part, Picture};
use super::{controls, ids, keys, notes};
use crate::hbase::model::region::Phase;
use crate::hbase::model::step::RegionId;
use crate::staging::control::Control;

/// Any other region gets only its name and controls.
const MOST_LINES: usize = 2;
const CONTROLS_WIDTH: i32 = 98;
const NAME_HEIGHT: i32 = 36;

/// Returns the bottom.
pub fn draw(picture: &mut Picture, mut y: i32) -> i32 {
    let mut lined: Vec<RegionId> = picture.state.region_ids().collect();
    let root = picture.backlog.root().map(|root| root.head.region);
    lined.sort_by_key(|&id| (Some(id) != root, Some(id) != picture.touched()));
    lined.truncate(MOST_LINES);
    for id in picture.state.region_ids() {
        y = if lined.contains(&id) { band(picture, y, id) } else { heading(picture, y, id).bottom() + 4 };
    }
    y
}

/// The name and the controls in one row. Returns the room that is left between them.
fn heading(picture: &mut Picture, y: i32, id: RegionId) -> Rect {
    name(picture, (0, y), id);
    let right = controls::row(picture, (picture.scene.width - 1, y + 4), controls::of_region(picture, id));
    Rect::new(MARGIN, y, right - MARGIN - 4, NAME_HEIGHT)
}

fn band(picture: &mut Picture, top: i32, id: RegionId) -> i32 {
    let width = picture.scene.width;
    let flags = if picture.shows(Part::Barriers) { ids::FLAG_LANE } else { 2 };
    let (frame, pushed_at, bottom);
    if picture.is_narrow() {
        let spare = heading(picture, top, id);
        frame = Rect::new(GAP, spare.bottom() + 4 + flags, width - GAP - 2, ids::HEIGHT);
        pushed_at = Rect::new(spare.x, top + 7, spare.w, 15);
        bottom = frame.bottom();
    } else {
        let controls = controls::of_region(picture, id);
        let right = if controls.is_empty() { width - 2 } else { width - CONTROLS_WIDTH - GAP };
        frame = Rect::new(MARGIN, top + flags, right - MARGIN, ids::HEIGHT);
        name(picture, (0, frame.y + 6), id);
        pushed_at = Rect::new(0, frame.bottom() - 2, MARGIN - 10, 15);
        bottom = Control::column(&mut picture.scene, picture.moment, (width - CONTROLS_WIDTH, top + 1), controls);
    }
    let focus = Focus::of(picture, id).filter(|_| picture.shows_waits());
    let line = ids::draw(picture, frame, id, focus);
    // The lane is kept while no answer is drawn in it, so that nothing jumps when one is.
    let mut y = frame.bottom() + if picture.shows(Part::Blocked) { notes::LANE } else { 18 };
    if picture.shows(Part::Pushed) {
        notes::pushed(picture, &line, pushed_at);
    }
    if let Some(focus) = focus {
        notes::answer(picture, &line, focus);
    }
    if picture.shows(Part::Files) {
        notes::files(picture, &line, y);
        y += notes::FILES_HEIGHT + 4;
    }
    bottom.max(y)
}

fn name(picture: &mut Picture, at: Point, id: RegionId) {
    let region = &picture.state[id];
    let (status, tone) = match region.phase {
        Phase::Open(server) => (format!("on {server}"), Tone::Muted),
        Phase::Opening(server) => (format!("opening on {server}"), Tone::Warn),
        Phase::Closed(Some(target)) => (format!("going to {target}"), Tone::Warn),
        Phase::Closed(None) => ("closed".to_owned(), Tone::Warn),
        Phase::AbnormallyClosed => (format!("{} crashed", region.newest_entry().queue.server()), Tone::Bad),
    };
    let colour = if picture.state.regions.len() > 1 { Tone::Hue(id.0) } else { Tone::Plain };
    let item = picture.scene.item(keys::region(id), at);
    item.text((0, 15), &format!("Region {id}"), Font::TITLE.tone(colour));
    let crashed = region.phase == Phase::AbnormallyClosed;
    if crashed {
        item.bolt((6, 28), 16, Tone::Bad);
    }
    item.text((if crashed { 15 } else { 0 }, 33), &status, Font::BODY.fitted(&status, MARGIN - GAP).tone(tone));
}
