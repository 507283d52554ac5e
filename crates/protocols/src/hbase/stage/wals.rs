//! One WAL as a row of entries, with its reader and what that waits for.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Look, Rect, Size};

use super::fold::{self, Piece, Row};
use super::picture::{GAP, Part, Picture};
use super::tile::{self, Tile};
use super::{controls, keys};
use crate::hbase::model::backlog::Blocked;
use crate::hbase::model::step::QueueId;

pub const HEIGHT: i32 = 38;
const NAME_WIDTH: i32 = 76;
const MOST_ENTRIES: i32 = 7;

pub fn row(picture: &mut Picture, frame: Rect, id: QueueId) {
    let (state, queue) = (picture.state, picture.state[id]);
    name(picture, frame, id);
    let size = Size::new(tile::least_width(picture.digits() + 2), HEIGHT);
    let pitch = size.width + 5;
    let note = picture.wait(id).map(|wait| (note(picture, wait), picture.alarm(wait)));
    let note_width =
        note.as_ref().map_or(0, |(lines, _)| lines.iter().map(|line| Font::HEADING.width(line)).max().unwrap_or(0));
    let room = frame.w - NAME_WIDTH;
    let note = note.filter(|_| room - note_width >= pitch + 2 * fold::WIDTH);
    let room = if note.is_some() { room - note_width } else { room };
    let is_history = |index: &u32| {
        let address = state.address(id, *index);
        address.id < picture.first_id(state[address].region)
    };
    let first = queue.start + (queue.start..queue.end).take_while(is_history).count() as u32;
    // Where the room is too small for the head between two counts, what has shipped is left out.
    let first =
        if room < pitch + 2 * fold::WIDTH { queue.next.min(queue.end.saturating_sub(1)).max(first) } else { first };
    let row = Row { all: first.into()..queue.end.into(), room: room.min(MOST_ENTRIES * pitch), pitch };
    let holders = picture.backlog.blocked.iter().filter_map(|wait| wait.holder).filter(|holder| holder.queue == id);
    let just_shipped = picture.has_just_shipped(id).then(|| queue.next - 1);
    let wanted = [queue.next].into_iter().chain(just_shipped).chain(holders.map(|holder| holder.index));
    let wanted = wanted.chain(queue.end.checked_sub(1)).chain(queue.next..queue.end).chain((first..queue.next).rev());
    let mut x = frame.x + NAME_WIDTH;
    for piece in row.pieces(wanted.map(u64::from)) {
        x += match piece {
            Piece::Shown(index) => {
                let address = state.address(id, index as u32);
                let entry = state[address];
                let tile = Tile::entry(picture, address, Tone::Hue(entry.region.0));
                let item = picture.scene.item(keys::entry(id, entry.region, entry.id), (x, frame.y));
                tile.draw(item, size, &entry.to_string());
                if picture.brief.controls && state.is_head(address) {
                    controls::on_head(item, state, id);
                }
                pitch
            }
            Piece::Folded(run) => {
                let item = picture.scene.item(format!("entries {id} from {}", run.start), (x, frame.y));
                fold::draw(item, HEIGHT, run.end - run.start);
                fold::WIDTH
            }
        };
    }
    if row.all.is_empty() {
        picture.scene.label(format!("empty {id}"), (x, frame.y + 24), "empty", Font::BODY.tone(Tone::Muted));
    }
    if let Some(([first, second], tone)) = note {
        let item = picture.scene.item(format!("wait {id}"), (x + 2, frame.y));
        item.text((0, 16), &first, Font::HEADING.tone(tone));
        item.text((0, 31), &second, Font::SMALL.tone(tone));
        let area = item.extent.moved(item.at);
        picture.mark(Part::Blocked, area);
    }
}

fn name(picture: &mut Picture, frame: Rect, id: QueueId) {
    let queue = picture.state[id];
    let (reader, tone) = match queue.owner {
        _ if picture.state.is_live(id) => ("in use".to_owned(), Tone::Muted),
        Some(owner) => (format!("{owner} reads"), Tone::Muted),
        None if queue.has_head() => ("no reader".to_owned(), Tone::Warn),
        None => ("finished".to_owned(), Tone::Muted),
    };
    let long = format!("WAL {id}");
    let name = if Font::BUTTON.width(&long) <= NAME_WIDTH - 4 { long } else { id.to_string() };
    let item = picture.scene.item(keys::wal(id), frame.corner());
    item.text((0, 16), &name, Font::BUTTON);
    item.text((0, 32), &reader, Font::SMALL.tone(tone));
}

/// Two short lines on what a head waits for.
fn note(picture: &Picture, wait: &Blocked) -> [String; 2] {
    match (wait.holder, wait.hole()) {
        (Some(holder), _) => [format!("waits for {}", picture.state[holder]), format!("in {}", holder.queue)],
        (None, Some(id)) if wait.awaits_filtered(picture.state) => {
            [format!("waits for {}/{id}", wait.head.region), "never counted".into()]
        }
        (None, Some(hole)) => [format!("waits for {}/{hole}", wait.head.region), "never written".into()],
        (None, None) => [format!("waits for region {}", wait.head.region), "to open".into()],
    }
}

/// An arrow from each head to the entry that would release it, where that lies in the next row up or down.
pub fn arrows(picture: &mut Picture) {
    for wait in &picture.backlog.blocked {
        let area = |queue, id| picture.scene.area_of(&keys::entry(queue, wait.head.region, id));
        let Some(holder) = wait.holder.filter(|_| picture.shows_waits()) else { continue };
        let Some((from, to)) = area(wait.queue, wait.head.id).zip(area(holder.queue, holder.id)) else { continue };
        let (start, tip) = if to.y > from.y { (from.bottom(), to.y) } else { (from.y, to.bottom()) };
        if (start - tip).abs() <= 3 * GAP {
            let (x0, x1, lane) = (from.centre().0, to.centre().0, start + (tip - start) / 3);
            let tone = picture.alarm(wait);
            let item = picture.scene.item(format!("arrow {}", wait.queue), (0, 0));
            let down = (tip - start).signum();
            item.path(&format!("M{x0} {start}V{lane}H{x1}V{}", tip - 4 * down), tone, 2);
            let barb = |side: i32| (x1 + side, tip - 6 * down);
            item.polygon(&[(x1, tip + down), barb(5), barb(-5)], Look::Solid, tone);
        }
    }
}
