//! The cursor's one op, as an object that moves between `waitingReadOp`, reading and the pool.

use faultscope_engine::{Tone, View};
use faultscope_scene::{Look, Rect};

use super::layout::GAP;
use super::picture::Picture;
use crate::pulsar::model::op::{ObjectId, Op, Phase};
use crate::pulsar::model::setup::Property;
use crate::tiles::Tile;

const WIDEST_SLOT: i32 = 180;

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Parked,
    Reading,
    Pool,
}

impl From<Phase> for Slot {
    fn from(phase: Phase) -> Slot {
        if phase == Phase::Waiting { Slot::Parked } else { Slot::Reading }
    }
}

pub fn key(object: ObjectId) -> String {
    format!("object {object}")
}

pub fn frame(picture: &Picture, slot: Slot) -> Option<Rect> {
    let body = picture.layout.cursor?.body;
    let slots = if picture.names_objects() { 3 } else { 2 };
    let width = ((body.w + GAP) / slots - GAP).min(WIDEST_SLOT);
    ((slot as i32) < slots).then(|| Rect::new(body.x + slot as i32 * (width + GAP), body.y, width, body.h))
}

/// Where an object is now, if anywhere.
pub fn home(picture: &Picture, object: ObjectId) -> Option<Rect> {
    match picture.state.op {
        Some(op) if op.object == object => frame(picture, op.phase.into()),
        _ => frame(picture, Slot::Pool).filter(|_| picture.state.pool == Some(object)),
    }
}

pub fn draw(picture: &mut Picture) {
    let Some(row) = picture.layout.cursor else { return };
    let state = picture.state;
    picture.row("cursor", row, "The cursor", Some("waitingReadOp"));
    let pool = if picture.rules.recycler { "pool is empty" } else { "no pool" };
    let slots = [
        (Slot::Parked, "none parked", state.op_in(Phase::Waiting).is_some()),
        (Slot::Reading, "not reading", state.op_in(Phase::Reading).is_some()),
        (Slot::Pool, pool, state.pool.is_some()),
    ];
    for (slot, words, taken) in slots {
        if let Some(frame) = frame(picture, slot) {
            let item = picture.scene.item(format!("slot {}", slot as u8), frame.corner());
            if taken {
                item.rect(frame.local(), Look::Dashed, Tone::Muted);
            } else {
                Tile::new(words, Look::Dashed, Tone::Muted).draw(item, frame.local(), 15);
            }
        }
    }
    if let Some(op) = state.op
        && let Some(frame) = frame(picture, op.phase.into())
    {
        let tile = op_tile(picture, op);
        picture.scene.describe(format!("The cursor's op is {op}: {}.", tile.details[0]));
        picture.tile(key(op.object), frame, &tile);
    } else {
        picture.scene.describe("The cursor has no op.".into());
    }
    if let Some(frame) = frame(picture, Slot::Pool) {
        picture.scene.part("pool", frame);
        if let Some(object) = state.pool {
            picture.tile(key(object), frame, &Tile::new(object, Look::Wash, Tone::Plain).detail("in the pool"));
            picture.scene.describe(format!("The object {object} is in the pool."));
        }
    }
}

fn op_tile(picture: &Picture, op: Op) -> Tile {
    let forgotten = picture.moment.violations().has(Property::NoLostWakeup);
    let mistaken = picture.state.recent.mix_up.is_some_and(|(_, taken)| taken == op.id);
    let owner = op.consumer.map_or("nobody", |consumer| consumer.name());
    let tone = op.consumer.map_or(Tone::Muted, |consumer| Tone::Hue(consumer.0));
    let (look, tone) = if forgotten || mistaken { (Look::Strong, Tone::Bad) } else { (Look::Wash, tone) };
    let tile = if picture.names_objects() {
        Tile::new(format!("{} · {}", op.object, op.id), look, tone).or_title(op.object)
    } else {
        Tile::new("a read", look, tone)
    };
    let doing = if op.phase == Phase::Waiting { "parked" } else { "reading" };
    if forgotten {
        tile.detail("✕ never woken").detail("✕ asleep")
    } else {
        tile.detail(format!("{doing} for {owner}")).detail(doing)
    }
}
