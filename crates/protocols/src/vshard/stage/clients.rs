//! The top line: the rows that clients expect, and who owns the bucket.

use faultscope_engine::{Tone, View, words};
use faultscope_scene::{Font, Look, Rect};

use super::picture::Picture;
use crate::tiles::Tile;
use crate::vshard::model::record::Status;
use crate::vshard::model::setup::Property;

pub fn draw(picture: &mut Picture) {
    let Some(area) = picture.layout.clients else { return };
    let (narrow, expected) = (picture.layout.narrow, picture.state.expected);
    let (title, font, pitch) =
        if narrow { ("Expected", Font::BODY, 26) } else { ("Clients expect", Font::BODY.size(17), 38) };
    let baseline = area.centre().1 + 6;
    picture.scene.label("expected", (area.x, baseline), title, font.bold());
    let left = area.x + font.bold().width(title) + 6;
    for (column, row) in (0..).zip(expected.iter()) {
        let item = picture.scene.item(format!("expected {row}"), (left + column * pitch, area.y));
        Tile::new(row, Look::Outline, Tone::Plain).draw(item, Rect::new(0, 0, pitch - 4, area.h), 20);
    }
    if expected.is_empty() {
        picture.scene.label("expected nothing", (left, baseline), "no rows", font.tone(Tone::Muted));
    }

    let owners = picture.state.names_where(|storage| storage.is(Status::Active));
    let tile = match &owners[..] {
        [] if picture.moment.violations().has(Property::Owned) => Tile::new("✕ No owner", Look::Solid, Tone::Bad),
        [] => Tile::new("No owner for now", Look::Tint, Tone::Muted).or_title("No owner now"),
        [owner] => Tile::new(format!("Owner: {owner}"), Look::Tint, Tone::Good),
        _ => Tile::new(format!("✕ {} owners", owners.len()), Look::Solid, Tone::Bad),
    };
    let width = if narrow { 112 } else { 170 };
    tile.draw(picture.scene.item("owners", (area.right() - width, area.y)), Rect::new(0, 0, width, area.h), 17);

    picture.scene.part("clients", area);
    let owners = if owners.is_empty() { "no replicaset".into() } else { words::listed(&owners) };
    picture.scene.describe(format!("Clients expect {expected}. The bucket is active on {owners}."));
}
