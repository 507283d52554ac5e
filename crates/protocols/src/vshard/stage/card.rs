//! A replicaset's card. Its copy is drawn as a pail, with the record on the rim and the rows inside.

use faultscope_engine::{Tone, words};
use faultscope_scene::{Font, Look, Rect};

use super::layout::RIM;
use super::picture::Picture;
use crate::tiles::{Tile, fitting};
use crate::vshard::model::decision::Rejection;
use crate::vshard::model::ids::{ReplicasetId, RowId};
use crate::vshard::model::record::{Record, Status};
use crate::vshard::model::setup::Fix;
use crate::vshard::words::statuses;

const ROW: i32 = 36;

pub fn draw_all(picture: &mut Picture) {
    for rs in picture.state.ids().take(picture.layout.cards.len()) {
        frame(picture, rs);
        if picture.layout.has_buckets {
            pail(picture, rs);
            rows(picture, rs);
            note(picture, rs);
        }
    }
}

fn frame(picture: &mut Picture, rs: ReplicasetId) {
    let (card, storage) = (picture.layout.card(rs), &picture.state[rs]);
    let (look, tone) = match (storage.down, picture.is_wrong(rs)) {
        (true, _) => (Look::Hatched, Tone::Bad),
        (_, true) => (Look::Strong, Tone::Bad),
        _ => (Look::Card, Tone::Plain),
    };
    let (font, margin) = if card.w < 150 { (Font::TITLE, 6) } else { (Font::TITLE.size(20), 10) };
    let item = picture.scene.item(format!("card {rs}"), card.corner());
    item.rect(card.local(), look, tone);
    item.text((margin, 23), &rs.to_string(), font);
    if storage.down {
        item.bolt((margin + font.width("rs0") + 9, 16), 22, Tone::Bad);
    }
    if let Some(record) = storage.record.filter(|_| picture.rules.has(Fix::Versions) && picture.brief.shows("records"))
    {
        let version = record.generation.to_string();
        let font = font.fitted(&version, card.w / 2).right();
        picture.scene.label(format!("version {rs}"), (card.right() - margin, card.y + 23), &version, font);
    }
    if picture.brief.shows("replicasets") {
        picture.scene.part("replicasets", card);
    }
    let down = if storage.down { "crashed, " } else { "" };
    let record = storage.record.map_or_else(|| "no record".into(), heading);
    picture.scene.describe(format!("{rs}: {down}{record}, {}.", storage.rows));
}

/// `sending to rs2`, `receiving from rs1`, `active`.
fn heading(record: Record) -> String {
    match (record.status, record.destination) {
        (Status::Receiving, Some(sender)) => format!("receiving from {sender}"),
        (Status::Sending | Status::Sent, Some(receiver)) => format!("{} to {receiver}", record.status),
        (status, _) => status.to_string(),
    }
}

fn pail(picture: &mut Picture, rs: ReplicasetId) {
    let (frame, storage) = (picture.layout.pail(rs), &picture.state[rs]);
    let tone = match storage.status() {
        _ if picture.is_wrong(rs) => Tone::Bad,
        None | Some(Status::Garbage) => Tone::Muted,
        Some(status) => statuses::tone(status),
    };
    let hollow = storage.record.is_none() || picture.rules.is_kept(storage);
    let (middle, grip, taper) = (frame.w / 2, frame.w / 5, frame.w / 24);
    let item = picture.scene.item(format!("bucket {rs}"), frame.corner());
    if !hollow {
        item.path(&format!("M{} 0c0 -26 {span} -26 {span} 0", middle - grip, span = 2 * grip), tone, 2);
    }
    let body = [(2, RIM - 2), (frame.w - 2, RIM - 2), (frame.w - 2 - taper, frame.h), (2 + taper, frame.h)];
    item.polygon(&body, if hollow { Look::Dashed } else { Look::Wash }, tone);

    let rim = Rect::new(0, 0, frame.w, RIM);
    let shows_records = picture.brief.shows("records");
    let tile = match storage.record {
        Some(record) if shows_records => Tile::new(heading(record), Look::Solid, tone).or_title(record.status),
        Some(_) => Tile::new("the bucket", Look::Solid, tone),
        None => Tile::new(if shows_records { "no record" } else { "nothing" }, Look::Dashed, tone),
    };
    tile.draw(picture.scene.item(format!("record {rs}"), frame.corner()), rim, 17);
    if shows_records {
        picture.scene.part("records", rim.moved(frame.corner()));
    }
}

/// Every pail has the same slots, so that a missing row leaves a gap.
pub fn slot(picture: &Picture, rs: ReplicasetId, row: RowId) -> Rect {
    let (state, spare) = (picture.state, RowId(picture.rules.row_names - 1));
    let spare_is_used = state.expected.has(spare) || state.find(|storage| storage.rows.has(spare)).is_some();
    let slots = (i32::from(spare.0) + i32::from(spare_is_used)).max(1);
    let pail = picture.layout.pail(rs);
    let pitch = ((pail.w - 12) / slots).min(ROW + 10);
    let width = (pitch - 2).min(ROW + 2);
    let x = pail.centre().0 - ((slots - 1) * pitch + width) / 2 + i32::from(row.0).min(slots - 1) * pitch;
    Rect::new(x, pail.y + RIM + 7, width, ROW)
}

fn rows(picture: &mut Picture, rs: ReplicasetId) {
    let storage = &picture.state[rs];
    let owner = storage.is(Status::Active);
    for row in (0..picture.rules.row_names).map(RowId) {
        let (look, tone) = match (storage.rows.has(row), picture.state.expected.has(row)) {
            (true, true) => (Look::Outline, Tone::Plain),
            (true, false) if owner => (Look::Solid, Tone::Bad),
            (true, false) => (Look::Strong, Tone::Warn),
            (false, true) if owner => (Look::Hatched, Tone::Bad),
            (false, _) => continue,
        };
        let frame = slot(picture, rs, row);
        Tile::new(row, look, tone).draw(
            picture.scene.item(format!("row {rs} {row}"), frame.corner()),
            frame.local(),
            24,
        );
    }
}

fn note(picture: &mut Picture, rs: ReplicasetId) {
    let Some((texts, tone)) = most_pressing(picture, rs) else { return };
    let (text, font) = fitting(&texts, Font::TITLE.tone(tone).centred(), picture.layout.card(rs).w - 6);
    let pail = picture.layout.pail(rs);
    picture.scene.label(format!("note {rs}"), (pail.centre().0, pail.bottom() + 19), text, font);
    picture.scene.describe(format!("{rs}: {}.", texts[0].trim_start_matches(['✕', '✓', ' '])));
}

/// A few words on how a replicaset stands, from the fullest wording to the shortest.
fn most_pressing(picture: &Picture, rs: ReplicasetId) -> Option<(Vec<String>, Tone)> {
    let (state, storage) = (picture.state, &picture.state[rs]);
    let say = |texts: &[&str], tone| Some((texts.iter().map(ToString::to_string).collect(), tone));
    let receipt = picture.receipt().filter(|receipt| receipt.message.id.to() == rs && picture.brief.reasons);
    let (missing, undead) = (state.expected.without(storage.rows), storage.rows.without(state.expected));
    let waits = picture.rules.lasting_waits(state).find(|wait| wait.asker == rs && picture.brief.reasons);
    match (storage.status(), receipt.and_then(|receipt| Some((receipt.rejection?, receipt.message)))) {
        _ if storage.down => say(&["crashed"], Tone::Bad),
        (_, Some((Rejection::OtherGeneration, message))) => {
            let full = format!("✓ refused: {} ≠ {}", message.generation, storage.generation());
            say(&[&full, "✓ refused"], Tone::Good)
        }
        (_, Some((Rejection::DuplicateKey, _))) => say(&["refused: has that row", "refused"], Tone::Warn),
        (_, Some((Rejection::NotReceiving, _))) => say(&["refused: not receiving", "refused"], Tone::Warn),
        (Some(Status::Active), _) if !missing.is_empty() => {
            let short = format!("✕ lacks {}", words::listed(missing.iter()));
            say(&[&format!("✕ owner, without {}", words::listed(missing.iter())), &short, "✕ lacks rows"], Tone::Bad)
        }
        (Some(Status::Active), _) if !undead.is_empty() => {
            let rows = words::listed(undead.iter());
            say(&[&format!("✕ serves deleted {rows}"), &format!("✕ {rows} back"), "✕ old rows"], Tone::Bad)
        }
        (Some(Status::Active), _) if picture.is_wrong(rs) => say(&["✕ owner too"], Tone::Bad),
        (Some(Status::Active), _) => say(&["the owner"], Tone::Good),
        _ if let Some(wait) = waits => say(&[&format!("waits for {}", wait.witness)], picture.tone_of(&wait)),
        _ if picture.rules.is_kept(storage) => say(&["record kept"], Tone::Muted),
        _ => None,
    }
}
