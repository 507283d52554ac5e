//! The top line: the rows that clients expect, and who owns the bucket.

use super::Picture;
use super::bucket::{ROW, row_chip};
use crate::vshard::model::{Property, Status};
use faultscope_engine::{Tone, words};
use faultscope_scene::{Font, Look, Rect};

pub const HEIGHT: i32 = 28;

impl Picture<'_> {
    pub(super) fn clients(&mut self) {
        let (width, expected) = (self.scene.width, self.state.expected);
        let roomy = width >= 480;
        let title = if roomy { "CLIENTS EXPECT" } else { "EXPECTED" };
        self.scene.label("expected", (1, 18), title, Font::HEADING);
        let mut x = Font::HEADING.width(title) + 6;
        for row in expected.iter() {
            row_chip(self.scene.item(format!("expected {row}"), (x, 2)), &row.to_string(), Look::Wash, Tone::Plain);
            x += ROW + 3;
        }
        if expected.is_empty() {
            self.scene.label("expected nothing", (x, 18), "no rows", Font::SMALL);
        }

        let owners = self.state.names_where(&|storage| storage.is(Status::Active));
        let names = words::listed(&owners);
        let (text, look, tone) = match owners.len() {
            0 if self.view.violations().has(Property::Owned) => ("✕ No owner".into(), Look::Solid, Tone::Bad),
            0 => ("No owner for now".into(), Look::Tint, Tone::Muted),
            1 => (format!("Owner: {names}"), Look::Tint, Tone::Good),
            2 if roomy => (format!("✕ 2 owners: {names}"), Look::Solid, Tone::Bad),
            count => (format!("✕ {count} owners"), Look::Solid, Tone::Bad),
        };
        let font = if look == Look::Solid { Font::BUTTON.on_solid() } else { Font::BUTTON.tone(tone) };
        let pill = font.width(&text) + 16;
        let item = self.scene.item("owners", (width - 1, 1));
        item.rounded(Rect::new(-pill, 0, pill, 26), 13, look, tone);
        item.text((-pill / 2, 17), &text, font.centred());

        self.scene.part("clients", Rect::new(0, 0, width, HEIGHT));
        let owned = if owners.is_empty() { "no replicaset" } else { &names };
        self.scene.describe(format!("Clients expect {expected}. The bucket is active on {owned}."));
    }
}
