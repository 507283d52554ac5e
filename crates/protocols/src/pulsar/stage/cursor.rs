//! The op: one object that travels from the pool to `waitingReadOp`, to a read, and back.

use super::{NOTE, PADDING, Picture, offer};
use crate::pulsar::model::{ConsumerId, Lock, ObjectId, Op, Phase, Step};
use faultscope_engine::Tone;
use faultscope_scene::{Font, Item, Look, Rect};

pub const HEIGHT: i32 = 128;
const SLOT_HEIGHT: i32 = 72;
const POOL: i32 = 0;
const PARKED: i32 = 1;
const READING: i32 = 2;

fn slot_of(op: Op) -> i32 {
    if op.phase == Phase::Waiting { PARKED } else { READING }
}

impl Picture<'_> {
    fn slot(&self, index: i32) -> Rect {
        let card = self.places.cursor;
        let room = card.w - 2 * PADDING;
        let width = (room * 28 / 100).clamp(94, 136);
        Rect::new(card.x + PADDING + index * (room - width) / 2, card.y + 44, width, SLOT_HEIGHT)
    }

    /// Where an object is drawn. With no recycler, a finished one is nowhere.
    pub(super) fn object_frame(&self, object: ObjectId) -> Option<Rect> {
        let in_use = self.state.op.filter(|op| op.object == object).map(slot_of);
        in_use.or((self.state.pool == Some(object)).then_some(POOL)).map(|index| self.slot(index).grown(-4))
    }

    /// The op is reading because a check made for an earlier one took it.
    pub(super) fn is_stolen(&self, op: Op) -> bool {
        self.state.recent.mix_up.is_some_and(|(_, taken)| taken == op.id)
    }

    pub(super) fn cursor(&mut self) {
        let (state, card) = (self.state, self.places.cursor);
        let locked = self.rules.lock(state) == Some(Lock::Cursor);
        self.card("cursor", card, if locked { Tone::Warn } else { Tone::Plain });
        self.header("cursor", "Cursor's read op", card, &[offer(Step::Read), offer(Step::Complete)]);
        self.padlock("cursor", (card.x + 134, card.y - 24), Lock::Cursor);

        let forgotten = state.has_more() && state.active().is_some() && self.view.next_system_step().is_none();
        let stolen = state.op.is_some_and(|op| self.is_stolen(op));
        self.empty_slot(POOL, "pool", if self.rules.recycler { "free for reuse" } else { "recycler off" }, false);
        self.empty_slot(PARKED, "waitingReadOp", if forgotten { "never woken" } else { "parked" }, forgotten);
        self.empty_slot(READING, "reading", if stolen { "by a stale check" } else { "under way" }, stolen);

        if let Some(object) = state.pool {
            let (item, middle) = self.object(object, POOL, Look::Wash, Tone::Muted);
            item.text((middle, 44), "recycled", Font::SMALL.centred());
            self.scene.describe(format!("The object {object} is in the pool."));
        }
        let Some(op) = state.op else { return self.scene.describe("The cursor has no read pending.".into()) };
        let (look, tone, place) = match op.phase {
            Phase::Waiting if forgotten => (Look::Strong, Tone::Bad, "parked, and nothing will wake it"),
            Phase::Waiting => (Look::Wash, Tone::Accent, "parked in waitingReadOp"),
            Phase::Reading if stolen => (Look::Strong, Tone::Bad, "reading, started by a stale check"),
            Phase::Reading => (Look::Wash, Tone::Good, "reading"),
        };
        let consumer = op.consumer.map_or("nobody", ConsumerId::name);
        let (item, middle) = self.object(op.object, slot_of(op), look, tone);
        item.text((middle, 38), &op.id.to_string(), Font::CODE.bold().tone(tone).centred());
        let errand = format!("{consumer}, from {}", op.position);
        item.text((middle, 55), if NOTE.width(&errand) < 2 * middle - 4 { &errand } else { consumer }, NOTE.centred());
        self.scene.describe(format!("The op {op}, for {consumer} from entry {}, is {place}.", op.position));
    }

    fn empty_slot(&mut self, index: i32, name: &str, caption: &str, alarming: bool) {
        let (slot, gap) = (self.slot(index), self.slot(PARKED).x - self.slot(POOL).right());
        let item = self.scene.item(format!("slot {name}"), slot.corner());
        item.rect(slot.local(), Look::Dashed, Tone::Muted);
        item.text((slot.w / 2, -24), name, Font::CODE.size(12).bold().centred());
        item.text((slot.w / 2, -9), caption, if alarming { NOTE.bold().tone(Tone::Bad) } else { NOTE }.centred());
        if index < READING && gap >= 24 {
            item.arrow((slot.w + 5, slot.h / 2), (slot.w + gap - 5, slot.h / 2), Tone::Muted);
        }
    }

    /// Its key is its name, so it slides from slot to slot. Returns it with the x of its middle.
    fn object(&mut self, object: ObjectId, slot: i32, look: Look, tone: Tone) -> (&mut Item, i32) {
        let (frame, dispatcher) = (self.slot(slot).grown(-4), self.places.consumers);
        let name = object.to_string();
        let item = self.scene.item(name.clone(), frame.corner());
        item.rect(frame.local(), look, tone);
        item.text((frame.w / 2, 21), &name, Font::CODE.size(15).bold().centred());
        item.comes_from = Some((frame.x, dispatcher.y));
        (item, frame.w / 2)
    }
}
