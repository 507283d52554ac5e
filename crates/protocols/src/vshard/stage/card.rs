//! A replicaset's card: its bucket, the rest of its record, a line on how it stands, and its controls.

use super::Picture;
use super::bucket::Pail;
use crate::vshard::model::{Fix, Record, ReplicasetId, Status, Step};
use faultscope_engine::{Offer, Tone};
use faultscope_scene::{Act, BUTTON_HEIGHT, Font, Look, Rect, Scene};

const HEADER: i32 = 36;
const RECORD_LINE: i32 = 22;
const FOOTER: i32 = BUTTON_HEIGHT + 12;

fn note_font(card_width: i32) -> Font {
    Font::SMALL.size(if card_width < 150 { 11 } else { 12 }).centred()
}

impl Picture<'_> {
    /// Leaves room for the usual notes, so that the controls stay put from step to step.
    pub(super) fn card_height(&self, width: i32) -> i32 {
        let font = note_font(width);
        let needed = self.state.ids().map(|rs| font.wrap(&self.note(rs).0, width - 10).len());
        let lines = needed.fold(if width < 135 { 3 } else { 2 }, usize::max) as i32;
        HEADER + Pail::new(width, self.rules.row_names).height + RECORD_LINE + lines * font.line_height() + FOOTER
    }

    pub(super) fn card(&mut self, rs: ReplicasetId) {
        let (frame, storage) = (self.frame(rs), &self.state[rs]);
        let wrong = self.state.owners().len() > 1 || storage.rows != self.state.expected;
        let alarmed = storage.is(Status::Active) && wrong;
        let margin = if frame.w < 130 { 4 } else { 10 };
        let middle = frame.centre().0;

        let item = self.scene.item(format!("card {rs}"), frame.corner());
        match (storage.down, alarmed) {
            (true, _) => item.rect(frame.local(), Look::Hatched, Tone::Warn),
            (_, true) => item.rect(frame.local(), Look::Strong, Tone::Bad),
            _ => item.rect(frame.local(), Look::Card, Tone::Plain),
        }
        item.text((margin + 1, 24), &rs.to_string(), Font::TITLE);
        let (label, step) = if storage.down { ("Restart", Step::Restart(rs)) } else { ("Crash", Step::Crash(rs)) };
        let x = frame.right() - margin.min(7) - Scene::button_width(label);
        self.scene.button(self.view, (x, frame.y + 6), &Offer::new(label, step.to_string()));

        let pail = Pail::new(frame.w, self.rules.row_names);
        self.bucket(rs, (middle, frame.y + HEADER), &pail, alarmed);
        let below = frame.y + HEADER + pail.height;
        if let Some(record) = storage.record {
            self.record(rs, record, below + 17);
        }
        let (note, tone) = self.note(rs);
        let font = note_font(frame.w).tone(tone);
        self.scene.paragraph(format!("note {rs}"), (middle, below + RECORD_LINE + 13), frame.w - 10, &note, font);
        self.control(rs, frame.bottom() - BUTTON_HEIGHT - 7);

        self.scene.part("replicasets", frame);
        if let Some(part) = ["rs1", "rs2"].get(usize::from(rs.0)) {
            self.scene.part(part, frame);
        }
        let destination = storage.record.and_then(|record| record.destination);
        let destination = destination.map_or_else(String::new, |other| format!(", other end {other}"));
        self.scene.describe(format!(
            "{rs}: {}{destination}, {}. {note}.",
            self.rules.summary(storage.record),
            storage.rows
        ));
    }

    /// The destination and the version, in words below the bucket, and the destination as an arrow too.
    fn record(&mut self, rs: ReplicasetId, record: Record, baseline: i32) {
        let frame = self.frame(rs);
        let arrow = record.destination.map(|other| match record.status {
            Status::Receiving => format!("from {other}"),
            _ => format!("→ {other}"),
        });
        let version = self.rules.has(Fix::Versions).then(|| record.generation.to_string());
        let text = match (arrow, version) {
            (Some(arrow), Some(version)) => format!("{arrow} · {version}"),
            (arrow, version) => arrow.or(version).unwrap_or_default(),
        };
        let font = Font::BODY.bold().fitted(&text, frame.w - 4).centred();
        self.scene.label(format!("record {rs}"), (frame.centre().0, baseline), &text, font);

        let Some(other) = record.destination.filter(|_| !self.staggered) else { return };
        let span = i32::from(other.0) - i32::from(rs.0);
        // Arrows that point left run inside those that point right, and short ones inside long ones.
        let (inset, rise) = if span > 0 { (16 - 10 * span, 30 + 4 * span) } else { (58 + 16 * span, 11 - 7 * span) };
        let (from, to) =
            (frame.centre().0 + inset * span.signum(), self.frame(other).centre().0 - inset * span.signum());
        let (top, lean) = (frame.y - rise, (to - from) / 6);
        let curve = [(from, frame.y), (from + lean, top), (to - lean, top), (to, frame.y - 2)];
        let shaft = self.scene.item(format!("destination {rs}"), (0, 0)).curved_arrow(curve, record.status.tone());
        if !self.state[rs].is_mid_transfer() {
            shaft.dashed();
        }
    }

    /// The most pressing thing to say of a replicaset.
    fn note(&self, rs: ReplicasetId) -> (String, Tone) {
        let (storage, expected) = (&self.state[rs], self.state.expected);
        let (missing, undead) = (expected.without(storage.rows), storage.rows.without(expected));
        let objection = self.receipt().filter(|receipt| receipt.message.id.to() == rs).and_then(|it| it.objection());
        if storage.down {
            return ("Down".into(), Tone::Warn);
        } else if let Some(objection) = objection {
            return (format!("Refused: {}", objection.replace('`', "")), Tone::Warn);
        } else if storage.is(Status::Active) && storage.rows != expected {
            let text = match (missing.is_empty(), undead.is_empty()) {
                (_, true) => format!("✕ Missing {missing}"),
                (true, _) => format!("✕ Back from the dead: {undead}"),
                _ => format!("✕ Missing {missing}; {undead} back from the dead"),
            };
            return (text, Tone::Bad);
        } else if let Some(ruling) = self.ruling().filter(|ruling| ruling.asker == rs && ruling.verdict.is_some()) {
            return (format!("Recovered: {}", ruling.finding()), Tone::Plain);
        } else if let Some(ruling) = self.rules.wait(self.state, rs).filter(|_| !self.is_being_fed(rs)) {
            return (format!("Waits: {}", ruling.finding()), Tone::Warn);
        }
        let text = match storage.status() {
            _ if storage.awaited.is_some() => "Waiting for a reply",
            None => "Holds nothing",
            Some(Status::Active) => "Serves clients",
            Some(Status::Sending) => "Gave up on the call",
            Some(Status::Receiving) if self.is_being_fed(rs) => "Taking in rows",
            Some(Status::Receiving) => "Transfer unfinished",
            Some(Status::Sent) => "Has let go",
            Some(Status::Garbage) if self.rules.is_kept(storage) => "Record kept, for its version",
            Some(Status::Garbage) => "To be deleted",
        };
        (text.into(), Tone::Muted)
    }

    fn is_being_fed(&self, rs: ReplicasetId) -> bool {
        let sender = self.state[rs].record.and_then(|record| record.destination);
        sender.and_then(|sender| self.state[sender].awaited).is_some_and(|id| id.to() == rs)
    }

    fn control(&mut self, rs: ReplicasetId, y: i32) {
        let middle = self.frame(rs).centre().0;
        if let Some(step) = self.rules.chore(self.state, rs) {
            let label = match step {
                Step::Recover(_) => "Recover",
                Step::Expire(_) => "Expire",
                _ => "Run GC",
            };
            self.scene.button(
                self.view,
                (middle - Scene::button_width(label) / 2, y),
                &Offer::new(label, step.to_string()),
            );
        } else if self.state[rs].is(Status::Active) {
            let others = self.state.ids().filter(|&to| to != rs);
            let offers = others.map(|to| Offer::new(format!("Send to {to}"), Step::Send(rs, to).to_string())).collect();
            let item = self.scene.item(format!("send {rs}"), (middle, y));
            item.rect(Rect::new(-40, 0, 80, BUTTON_HEIGHT), Look::Button, Tone::Accent);
            item.text((0, 17), "Send ▾", Font::BUTTON.tone(Tone::Accent).centred());
            item.acts(Act::Menu(offers), &format!("Send the bucket from {rs}"));
        }
    }
}
