//! The network: a lane for each call in flight, and one for the answer that decided a recovery.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Look, Point, Rect};

use super::picture::Picture;
use crate::tiles::Tile;
use crate::vshard::model::decision::{Ground, Ruling};
use crate::vshard::model::ids::{MessageId, ReplicasetId};
use crate::vshard::model::record::{Message, Status};

const CHIP_HEIGHT: i32 = 32;
const BEND: i32 = 14;

pub fn draw(picture: &mut Picture) {
    let Some(area) = picture.layout.network else { return };
    let state = picture.state;
    let calls: Vec<Message> = state.ids().filter_map(|rs| state.awaited(rs)).collect();
    for call in &calls {
        link(picture, area, call.id);
    }
    for &call in &calls {
        let tile = Tile::new(picture.cargo(call) + picture.menu_sign(), Look::Wash, Tone::Accent);
        let (frame, sender) = (spot(picture, area, call), picture.layout.pail(call.id.from()).centre());
        picture.message(call, false, frame, &tile).comes_from = Some(sender);
    }
    if calls.is_empty() {
        picture.scene.describe("No call is in flight.".into());
    }
    if let Some(ruling) = picture.ruling {
        answer(picture, &ruling, area.bottom() - picture.layout.lane_height);
    }
    picture.scene.part("network", picture.layout.water.map_or(area, |water| area.joined(water)));
}

/// The middle of the lane of the call from this sender.
fn lane(picture: &Picture, area: Rect, from: ReplicasetId) -> i32 {
    let above = picture.state.ids().filter(|&rs| rs < from && picture.state[rs].awaited.is_some()).count() as i32;
    area.y + above * picture.layout.lane_height + picture.layout.lane_height / 2 + 2
}

/// Where a call is while its sender waits for it.
pub fn spot(picture: &Picture, area: Rect, call: Message) -> Rect {
    let width = Font::TITLE.size(17).width(&(picture.cargo(call) + picture.menu_sign())) + 24;
    let x = picture.layout.between(call.id.from(), call.id.to()) - width / 2;
    let y = lane(picture, area, call.id.from()) - CHIP_HEIGHT / 2;
    Rect::new(x.clamp(area.x, area.right() - width), y, width, CHIP_HEIGHT)
}

/// The ends of a way between two cards. They are set apart, so that a way back does not lie on it.
fn ends(picture: &Picture, from: ReplicasetId, to: ReplicasetId, outwards: i32) -> (Point, Point) {
    let (start, end) = (picture.layout.doorstep(from), picture.layout.doorstep(to));
    let spread = (end.0 - start.0).signum() * outwards;
    ((start.0 - spread, start.1), (end.0 + spread, end.1))
}

fn link(picture: &mut Picture, area: Rect, id: MessageId) {
    let outwards = if id.from() < id.to() { 26 } else { 38 };
    let ((from, start), (to, end)) = ends(picture, id.from(), id.to(), outwards);
    let y = lane(picture, area, id.from());
    let (onward, out, back) = ((to - from).signum() * BEND, (y - start).signum() * BEND, (end - y).signum());
    let (turn, straight, corner, rise, neck) = (y - out, from + onward, to - onward, y + back * BEND, end - back * 10);
    // Beneath the strays, since a call becomes one while its link fades.
    let depth = picture.scene.index_of("water").map_or(picture.scene.items.len(), |water| water + 1);
    let item = picture.scene.insert(depth, format!("link {}", id.from()), (0, 0));
    let route = format!("M{from} {start}V{turn}Q{from} {y} {straight} {y}H{corner}Q{to} {y} {to} {rise}V{neck}");
    item.path(&route, Tone::Accent, 2);
    item.arrow((to, neck), (to, end - back), Tone::Accent);
}

/// What the witness said, in a word or two.
pub fn reply(picture: &Picture, ruling: &Ruling) -> String {
    match (ruling.ground, ruling.answer) {
        (Ground::Down, _) => "no answer".into(),
        (Ground::Transferring, _) => "busy".into(),
        (Ground::Newer | Ground::Older, Some(theirs)) => theirs.generation.to_string(),
        _ => picture.rules.summary(ruling.answer),
    }
}

fn answer(picture: &mut Picture, ruling: &Ruling, top: i32) {
    let Ruling { asker, witness, record, .. } = *ruling;
    let (tone, reply) = (picture.tone_of(ruling), reply(picture, ruling));
    let said = match ruling.ground {
        Ground::Down => format!("{witness} is down"),
        Ground::Newer => format!("{witness} answered “{reply}”, newer than {}", record.generation),
        Ground::Older => format!("{witness} answered “{reply}”, older than {}", record.generation),
        _ => format!("{witness} answered “{reply}”"),
    };
    let did = match ruling.verdict {
        None => "waits",
        Some(Status::Active) if record.status == Status::Sending => "took the bucket back",
        Some(Status::Active) => "activated its copy",
        Some(_) => "discarded its copy",
    };
    let text = format!("{}{said}, so {asker} {did}", if ruling.scan.is_some() { "Scan: " } else { "" });

    let (start, end) = ends(picture, witness, asker, 0);
    let dip = top + 32;
    let curve = [start, (start.0, dip), (end.0, dip), (end.0, end.1 + 2 * (dip - end.1).signum())];
    picture.scene.item("answer", (0, 0)).curved_arrow(curve, tone);
    let width = picture.scene.width - 4;
    let font = Font::TITLE.tone(tone).centred();
    let font = if picture.layout.narrow { font.size(14) } else { font.size(18).fitted(&text, width) };
    let half = font.width(&text).min(width) / 2;
    let x = picture.layout.between(witness, asker).clamp(half + 2, width + 2 - half);
    picture.scene.paragraph("answer text", (x, top + 44), width, &text, font);
    picture.scene.describe(text + ".");
}
