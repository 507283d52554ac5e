//! The peer: the writes that it has, in the order in which they came, and the first that it lacks.

use faultscope_engine::Tone;
use faultscope_engine::words::grouped;
use faultscope_scene::{Font, Look, Rect, Size};

use super::fold;
use super::picture::{GAP, MARGIN, Part, Picture};
use super::tile::Tile;
use super::{controls, keys};
use crate::hbase::model::step::RegionId;

const TILE_HEIGHT: i32 = 34;
const PADDING: i32 = 6;
const MOST_RECEIVED: usize = 4;
/// A region's row is at least this wide, where several stand side by side.
const LEAST_ROW: i32 = 236;

/// A write that the peer lacks, and what is said of it.
struct Missing {
    id: u64,
    words: String,
    tone: Tone,
}

/// Returns the bottom.
pub fn draw(picture: &mut Picture, top: i32) -> i32 {
    let (width, regions) = (picture.scene.width, picture.state.regions.len() as i32);
    let narrow = picture.is_narrow();
    let right = controls::row(picture, (width - 1, top + if narrow { 0 } else { 10 }), controls::of_peer(picture));
    picture.scene.label("peer name", (0, top + if narrow { 19 } else { 29 }), "The peer", Font::TITLE);
    let (x, y, right) = if narrow { (1, top + 30, width - 1) } else { (MARGIN, top, right - 1) };
    let columns = ((right - x - PADDING) / LEAST_ROW).clamp(1, regions);
    let (pitch, column) = (TILE_HEIGHT + PADDING, (right - x - PADDING) / columns);
    let frame = Rect::new(x, y, right - x, (regions + columns - 1) / columns * pitch + PADDING);
    picture.scene.item(keys::PEER, frame.corner()).rect(frame.local(), Look::Card, Tone::Plain);
    for (index, id) in (0..).zip(picture.state.region_ids()) {
        let at = (x + PADDING + index % columns * column, y + PADDING + index / columns * pitch);
        row(picture, Rect::new(at.0, at.1, column - PADDING, TILE_HEIGHT), id);
    }
    picture.mark(Part::Peer, frame);
    frame.bottom() + 1
}

fn missing(picture: &Picture, id: RegionId) -> Option<Missing> {
    let region = &picture.state[id];
    let and_more = |words: &str, count: u32| match count {
        1 => words.to_owned(),
        _ => format!("{words}, and {} more", grouped((count - 1).into())),
    };
    let (id, words, tone) = match (region.overtaken(), region.oldest_waiting_put()) {
        (Some(put), _) => (put, "older, and overtaken".to_owned(), Tone::Bad),
        (_, Some(put)) if picture.stuck && picture.brief.reasons => {
            (put, and_more("never arrives", region.puts.waiting), Tone::Bad)
        }
        _ if region.puts.lost > 0 => (region.puts.newest_lost, and_more("lost for good", region.puts.lost), Tone::Bad),
        (_, put) => (put?, and_more("not here yet", region.puts.waiting), Tone::Muted),
    };
    Some(Missing { id, words, tone })
}

fn row(picture: &mut Picture, frame: Rect, id: RegionId) {
    let received = &picture.state[id].received;
    let named = picture.state.regions.len() > 1 || !picture.shows_ids();
    let name = |put: u64| if named { format!("{id}/{put}") } else { put.to_string() };
    let size = Size::new((picture.digits() * 9 + if named { 34 } else { 16 }).max(48), TILE_HEIGHT);
    let pitch = size.width + PADDING;
    let missing = missing(picture, id);
    let kept = missing.as_ref().map_or(0, |missing| {
        pitch + if frame.w > 2 * pitch + 150 { Font::BODY.width(&missing.words).min(90) } else { 0 }
    });
    let fitting = |room: i32| ((room / pitch).max(0) as usize).min(MOST_RECEIVED);
    let all_fit = received.len() <= fitting(frame.w - kept);
    let first = if all_fit { 0 } else { received.len() - fitting(frame.w - kept - fold::WIDTH) };
    let mut x = frame.x;
    if first > 0 {
        fold::draw(picture.scene.item(format!("received earlier {id}"), (x, frame.y)), TILE_HEIGHT, first as u64);
        x += fold::WIDTH;
    }
    for (turn, &put) in received.iter().enumerate().skip(first) {
        let is_late = turn > 0 && received[turn - 1] > put;
        let tile = if is_late {
            Tile { words: &["late"], ..Tile::new(Look::Strong, Tone::Bad) }
        } else {
            Tile::new(Look::Wash, Tone::Good)
        };
        tile.draw(picture.scene.item(keys::received(id, put), (x, frame.y)), size, &name(put));
        x += pitch;
    }
    if let Some(Missing { id: put, words, tone }) = missing {
        let item = picture.scene.item(format!("missing {id}"), (x, frame.y));
        Tile::new(Look::Dashed, tone).draw(item, size, &name(put));
        let (font, room) = (Font::BODY.tone(tone), frame.right() - x - pitch);
        let lines = font.wrap(&words, room);
        if lines.len() <= 2 && lines.iter().all(|line| font.width(line) <= room) {
            item.paragraph((size.width + GAP, 31 - 9 * lines.len() as i32), room, &words, font);
        }
    } else if received.is_empty() {
        let text = if named { format!("no write of region {id} yet") } else { "no write yet".to_owned() };
        picture.scene.label(format!("none received {id}"), (x + 4, frame.y + 22), &text, Font::BODY.tone(Tone::Muted));
    }
}
