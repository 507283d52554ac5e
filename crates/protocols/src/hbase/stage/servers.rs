//! A card for each server, with its regions and its WALs.

use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped};
use faultscope_scene::{Font, Item, Look, Point, Rect};

use super::picture::{GAP, MARGIN, Part, Picture, last_step};
use super::{controls, keys, wals};
use crate::hbase::model::region::Phase;
use crate::hbase::model::step::{QueueId, RegionId, ServerId, Step};

/// Beside the live one.
const MOST_OLD_WALS: usize = 2;
const LEAST_WIDTH: i32 = 190;
const BARE_HEIGHT: i32 = 96;
const HEADING: i32 = 34;
const CONTROLS_WIDTH: i32 = 142;
/// What each old WAL adds to a card's height.
pub const OLD_WAL_PITCH: i32 = wals::HEIGHT + 12;

/// Returns the bottom.
pub fn draw(picture: &mut Picture, top: i32) -> i32 {
    let (width, servers) = (picture.scene.width - 2, picture.state.servers.len() as i32);
    // With no WALs to hold, the cards stand side by side.
    let columns = if picture.shows(Part::Wals) { 1 } else { (width / LEAST_WIDTH).min(servers) };
    let (pitch, mut y, mut row_top) = ((width + GAP) / columns, top, top);
    for (index, id) in (0..).zip(picture.state.server_ids()) {
        let column = index % columns;
        if column == 0 {
            row_top = y;
        }
        let frame = if picture.shows(Part::Wals) {
            card(picture, row_top, id)
        } else {
            bare_card(picture, Rect::new(1 + column * pitch, row_top, pitch - GAP, BARE_HEIGHT), id)
        };
        picture.scene.backdrop(keys::server(id), frame.corner()).rect(frame.local(), Look::Card, Tone::Plain);
        y = frame.bottom() + GAP;
    }
    let area = Rect::new(1, top, picture.scene.width - 2, y - GAP - top);
    picture.mark(Part::Servers, area);
    wals::arrows(picture);
    y
}

fn bare_card(picture: &mut Picture, frame: Rect, id: ServerId) -> Rect {
    let (x, guests) = (frame.x + 12, guests(picture, id));
    picture.scene.label(format!("server word {id}"), (x, frame.y + 25), "Server", Font::TITLE);
    name(picture, (x + 58, frame.y + 25), id);
    if guests.is_empty() {
        picture.scene.label(format!("no guest {id}"), (x, frame.y + 52), "no region", Font::BODY.tone(Tone::Muted));
    }
    seat(picture, Rect::new(x, frame.y + 36, frame.w - 16, 0), &guests);
    controls::row(picture, (frame.right() - GAP, frame.bottom() - 32), controls::of_server(picture, id));
    frame
}

/// Fills a card, and returns its frame.
fn card(picture: &mut Picture, top: i32, id: ServerId) -> Rect {
    let width = picture.scene.width;
    let guests = guests(picture, id);
    let controls = controls::of_server(picture, id);
    let (queues, hidden) = shown_queues(picture, id);
    let beside = !picture.is_narrow() && (controls.is_empty() || width >= 700);
    let right = if beside && !controls.is_empty() { width - CONTROLS_WIDTH } else { width - GAP };
    controls::row(picture, (width - GAP, top + if beside { 11 } else { 5 }), controls);
    name(picture, (GAP + 2, top + if beside { 19 } else { 23 }), id);
    let named = if beside {
        seat(picture, Rect::new(GAP, top + 24, MARGIN - GAP, 0), &guests)
    } else if picture.is_narrow() && picture.brief.controls {
        seat(picture, Rect::new(GAP, top + HEADING, width - GAP, 0), &guests)
    } else {
        seat(picture, Rect::new(MARGIN + 4, top + 7, width - MARGIN - GAP, 0), &guests).max(top + HEADING)
    };
    let (left, mut y) = if beside { (MARGIN + 4, top + 5) } else { (GAP, named) };
    let first = y;
    if hidden > 0 {
        let text = format!("{} not shown", count(hidden as u64, "old WAL"));
        picture.scene.label(format!("older {id}"), (left, y + 12), &text, Font::SMALL);
        y += 18;
    }
    for &queue in &queues {
        wals::row(picture, Rect::new(left, y, right - left, wals::HEIGHT), queue);
        y += if picture.state.is_live(queue) { wals::HEIGHT + 5 } else { OLD_WAL_PITCH };
    }
    picture.mark(Part::Wals, Rect::new(left, first, right - left, y - first - 5));
    Rect::new(1, top, width - 2, y.max(named + 4) - top)
}

/// With a bolt for its crashes, which stays.
fn name(picture: &mut Picture, at: Point, id: ServerId) {
    let crashes = picture.state[id].crashes;
    let item = picture.scene.item(keys::server_name(id), at);
    item.text((0, 0), &id.to_string(), Font::TITLE);
    if crashes > 0 {
        item.bolt((35, -6), 16, Tone::Bad);
        let text = if crashes == 1 { "crashed".to_owned() } else { format!("×{}", grouped(crashes.into())) };
        item.text((43, -1), &text, Font::SMALL.tone(Tone::Bad));
    }
}

/// The regions that it hosts, or that are on their way to it.
fn guests(picture: &Picture, id: ServerId) -> Vec<RegionId> {
    let is_guest = |phase: Phase| phase.server() == Some(id) || phase == Phase::Closed(Some(id));
    picture.state.region_ids().filter(|&region| is_guest(picture.state[region].phase)).collect()
}

/// Draws the regions in rows as wide as `room`. Returns the bottom.
fn seat(picture: &mut Picture, room: Rect, guests: &[RegionId]) -> i32 {
    let (mut x, mut y) = room.corner();
    for &id in guests {
        let text = if guests.len() == 1 { format!("region {id}") } else { id.to_string() };
        if x + Item::pill_width(&text) > room.right() {
            (x, y) = (room.x, y + 25);
        }
        let look = if let Phase::Open(_) = picture.state[id].phase { Look::Solid } else { Look::Dashed };
        x += picture.scene.item(keys::guest(id), (x, y)).pill((0, 0), &text, look, Tone::Hue(id.0)) + 4;
    }
    y + 23
}

/// The live queue and the old ones that matter most, oldest first; and, if a backlog is left out, how many are not shown.
fn shown_queues(picture: &Picture, id: ServerId) -> (Vec<QueueId>, usize) {
    let Picture { state, backlog, .. } = *picture;
    let live = state.live_queue(id);
    let acted = last_step(picture.moment).and_then(Step::queue).filter(|&queue| state.queue(queue).is_some());
    let root = backlog.root().map(|root| root.queue);
    let mut queues: Vec<QueueId> = backlog.queues.iter().copied().chain(acted).collect();
    queues.retain(|&queue| queue.server() == id && queue != live);
    queues.sort_by_key(|&queue| (Some(queue) != acted, Some(queue) != root, queue));
    queues.dedup();
    let hidden = if queues.len() > MOST_OLD_WALS { live.incarnation() - MOST_OLD_WALS } else { 0 };
    queues.truncate(MOST_OLD_WALS);
    queues.push(live);
    queues.sort();
    (queues, hidden)
}
