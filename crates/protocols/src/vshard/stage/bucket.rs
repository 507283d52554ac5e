//! One replicaset's copy, drawn as a pail: its status on the rim, and its rows inside.

use super::Picture;
use crate::vshard::model::{Part, ReplicasetId, RowId, Status};
use faultscope_engine::{Offer, Tone};
use faultscope_scene::{Act, Font, Item, Look, Point, Rect};

/// The side of a row's chip.
pub const ROW: i32 = 24;
const HANDLE: i32 = 14;
const RIM: i32 = 24;

pub struct Pail {
    width: i32,
    pub height: i32,
    /// From one row's chip to the next.
    pitch: i32,
    rows_across: i32,
}

impl Pail {
    pub fn new(card_width: i32, row_names: u8) -> Pail {
        let names = i32::from(row_names);
        let pitch = ROW + if card_width < 130 { 2 } else { 5 };
        let width = (card_width - 10).min(names.max(3) * pitch + 38);
        let rows_across = names.min((width - 14) / pitch);
        let lines = (names + rows_across - 1) / rows_across;
        Pail { width, height: HANDLE + RIM + lines * pitch + 20, pitch, rows_across }
    }
}

pub fn row_chip(item: &mut Item, text: &str, look: Look, tone: Tone) {
    let font = if look == Look::Solid { Font::CODE.on_solid() } else { Font::CODE.tone(tone) };
    item.rect(Rect::new(0, 0, ROW, ROW), look, tone);
    item.text((ROW / 2, 16), text, font.bold().centred());
}

impl Picture<'_> {
    /// `at` is the top of the handle.
    pub(super) fn bucket(&mut self, rs: ReplicasetId, at: Point, pail: &Pail, alarmed: bool) {
        let storage = &self.state[rs];
        let (half, shoulder) = (pail.width / 2, HANDLE + RIM - 2);
        let foot = (pail.rows_across * pail.pitch / 2 + 3).max(half - 12);
        let (status, tone) =
            storage.status().map_or(("no record", Tone::Muted), |status| (status.name(), status.tone()));
        let tone = if alarmed { Tone::Bad } else { tone };
        let absent = storage.record.is_none();
        let hollow = absent || self.rules.is_kept(storage);

        let item = self.scene.item(format!("bucket {rs}"), at);
        let grip = half - 14;
        item.path(&format!("M-{grip} {HANDLE}C-{grip} -4 {grip} -4 {grip} {HANDLE}"), tone, if hollow { 1 } else { 2 });
        let body = [(4 - half, shoulder), (half - 4, shoulder), (foot, pail.height), (-foot, pail.height)];
        item.polygon(&body, if hollow { Look::Dashed } else { Look::Wash }, tone);
        item.rect(Rect::new(-half, HANDLE, pail.width, RIM), if absent { Look::Dashed } else { Look::Solid }, tone);
        let (text, font) = match absent {
            true => (status.to_owned(), Font::SMALL),
            false => (status.to_ascii_uppercase(), Font::BUTTON.on_solid()),
        };
        item.text((0, HANDLE + 16), &text, font.centred());

        if !hollow {
            let left = at.0 - (pail.rows_across * pail.pitch - (pail.pitch - ROW)) / 2;
            for row in 0..self.rules.row_names {
                let (column, line) = (i32::from(row) % pail.rows_across, i32::from(row) / pail.rows_across);
                self.row(rs, RowId(row), (left + column * pail.pitch, at.1 + shoulder + 12 + line * pail.pitch));
            }
        }
    }

    fn row(&mut self, rs: ReplicasetId, row: RowId, at: Point) {
        let storage = &self.state[rs];
        let (held, expected, owner) = (storage.rows.has(row), self.state.expected.has(row), storage.is(Status::Active));
        let (look, tone) = match (held, expected) {
            (true, true) => (Look::Outline, Tone::Plain),
            (true, false) if owner => (Look::Solid, Tone::Bad),
            (true, false) if storage.is(Status::Receiving) => (Look::Strong, Tone::Warn),
            (true, false) => (Look::Outline, Tone::Muted),
            (false, true) if owner => (Look::Hatched, Tone::Bad),
            (false, true) if storage.is(Status::Receiving) => (Look::Dashed, Tone::Muted),
            (false, false) if owner => (Look::Dashed, Tone::Accent),
            (false, _) => return,
        };
        let delivered = self.receipt().is_some_and(|receipt| receipt.message.id.part() == Part::Row(row));
        let source = delivered.then(|| self.doorstep(rs));
        let item = self.scene.item(format!("{} {rs} {row}", if held { "row" } else { "gap" }), at);
        row_chip(item, &if held || expected { row.to_string() } else { "+".into() }, look, tone);
        item.comes_from = source.filter(|_| held);
        if owner {
            let label = format!("{} row {row}", if held { "Delete" } else { "Write" });
            let name = format!("{label} on {rs}");
            item.acts(Act::Menu(vec![Offer::new(label, self.state.edit(row, rs).to_string())]), &name);
        }
    }
}
