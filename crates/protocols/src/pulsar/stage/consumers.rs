//! The dispatcher's consumers, each on a card with its own switch.

use super::{PADDING, Picture};
use crate::pulsar::model::{ConsumerId, Lock, Outcome, Pulsar};
use faultscope_engine::words::{count, grouped};
use faultscope_engine::{Offer, Tone};
use faultscope_scene::{Font, Look, Rect};

const CARD_HEIGHT: i32 = super::entries::HEIGHT;
const LEAST_CARD_WIDTH: i32 = 156;
const GAP: i32 = 8;

fn columns(width: i32, consumers: i32) -> i32 {
    if consumers * (LEAST_CARD_WIDTH + GAP) - GAP <= width { consumers } else { 2 }
}

pub fn height(width: i32, consumers: i32) -> i32 {
    (1 + (consumers - 1) / columns(width, consumers)) * (CARD_HEIGHT + GAP) - GAP
}

impl Picture<'_> {
    fn consumer_card(&self, consumer: ConsumerId) -> Rect {
        let area = self.places.consumers;
        let (index, columns) = (i32::from(consumer.0), columns(area.w, self.rules.consumers.into()));
        let pitch = (area.w + GAP) / columns;
        let corner = (area.x + index % columns * pitch, area.y + index / columns * (CARD_HEIGHT + GAP));
        Rect::new(corner.0, corner.1, pitch - GAP, CARD_HEIGHT)
    }

    pub(super) fn consumers(&mut self) {
        let area = self.places.consumers;
        self.header("consumers", "Dispatcher's consumers", area, &[self.rules.rounds(self.state)]);
        self.padlock("dispatcher", (area.x + 172, area.y - 24), Lock::Dispatcher);
        for consumer in self.rules.consumer_ids() {
            self.consumer(consumer);
        }
        if let Some(active) = self.state.active() {
            let card = self.consumer_card(active);
            let badge = self.scene.item("active", (card.x + 40, card.y + 9));
            badge.pill((0, 0), "active", Look::Solid, Tone::Hue(active.0));
        }
        if let Outcome::Delivered(sent) = self.outcome {
            let card = self.consumer_card(sent.to);
            let text = format!("+{}", grouped((sent.end - sent.first).into()));
            let tone = if sent.first < sent.fresh { Tone::Bad } else { Tone::Good };
            let parcel = self.scene.item("delivery", (card.right() - PADDING, card.y + 24));
            parcel.text((0, 0), &text, Font::BODY.bold().tone(tone).right());
            parcel.comes_from = Some(self.places.entries.centre());
        }
    }

    fn consumer(&mut self, consumer: ConsumerId) {
        let (state, card, hue) = (self.state, self.consumer_card(consumer), Tone::Hue(consumer.0));
        let (connected, active) = (state.is_connected(consumer), state.active() == Some(consumer));
        let (look, tone, status) = match (connected, active) {
            (false, _) => (Look::Dashed, Tone::Muted, "not connected"),
            (true, false) => (Look::Card, Tone::Plain, "standby"),
            (true, true) => (Look::Card, hue, "active"),
        };
        let received = state.received[consumer.index()];
        let item = self.scene.item(consumer.name(), card.corner());
        item.rect(card.local(), look, tone);
        item.text((PADDING, 24), consumer.name(), Font::TITLE.tone(if connected { hue } else { Tone::Muted }));
        if !active {
            item.text((40, 23), status, Font::SMALL);
        }
        let (short, long) =
            (format!("received {}", grouped(received)), format!("received {}", count(received, "entry")));
        item.text((PADDING, 45), if received < 100_000 { &long } else { &short }, Font::SMALL);
        let label = if connected { "Disconnect" } else { "Connect" };
        let toggle = Offer::new(label, Pulsar::toggle(state, consumer).to_string());
        self.scene.button(self.view, (card.x + PADDING, card.y + 55), &toggle);
        // One key for both labels keeps the keyboard's focus on the button.
        self.scene.items.last_mut().expect("the button was just added").key = format!("toggle {consumer}");
        self.scene.describe(format!("Consumer {consumer} is {status}, and has {long}."));
    }
}
