//! The replica's copy of the manifest, and its sum written out.

use super::{GUTTER, NOTE, PANEL_GAP, Stage, WIDE, write_fitting};
use crate::redpanda::model::{Version, Watermark};
use faultscope_engine::words::{count, grouped};
use faultscope_engine::{Offer, Tone};
use faultscope_scene::{Font, Look, Rect};

const ROW_HEIGHT: i32 = 66;
const COPY_WIDTH: i32 = 104;

/// A part of the sum, with a long and a short caption.
struct Term {
    key: &'static str,
    text: String,
    captions: [&'static str; 2],
    tone: Tone,
}

fn terms(sum: &Watermark, tone: Tone) -> Vec<Term> {
    let mut terms = Vec::new();
    let mut term = |key, text, captions, tone| terms.push(Term { key, text, captions, tone });
    term("committed", sum.committed_offset.to_string(), ["committed_offset", "last"], Tone::Plain);
    term("plus one", "+ 1".into(), ["", ""], Tone::Plain);
    if let Some(delta) = sum.delta {
        term("less delta", format!("− {delta}"), ["delta_offset_end", "delta"], Tone::Plain);
    }
    if sum.less_one {
        term("less one", "− 1".into(), ["", ""], Tone::Warn);
    }
    term("reported", format!("= {}", sum.reported), ["high watermark", "HWM"], tone);
    terms
}

impl Stage<'_> {
    /// Returns the panel's bottom.
    pub(super) fn replica(&mut self, store: Rect) -> i32 {
        let (top, stacked) = (store.bottom() + PANEL_GAP, self.width < WIDE);
        let upgradable = self.rules.replica != Version::New;
        let height = ROW_HEIGHT + if stacked { 62 } else { 26 * i32::from(upgradable) };
        let frame = self.panel("replica", "Read replica", "sync", top, height);
        if upgradable {
            let (button, label) = match stacked {
                true => ((GUTTER + COPY_WIDTH + 10, top + 30), (GUTTER + COPY_WIDTH + 10, top + 20)),
                false => ((11, top + 60), (GUTTER, top + 77)),
            };
            self.scene.button(self.view, button, &Offer::new("Upgrade", "upgrade replica"));
            self.scene.label("replica version", label, &format!("{} version", self.state.replica.name()), NOTE);
        }
        self.manifest_copy(top + 10, store);
        let (left, y) = if stacked { (11, top + ROW_HEIGHT + 16) } else { (GUTTER + COPY_WIDTH + 20, top + 33) };
        let room = frame.right() - 10 - left;
        let Some(sum) = self.rules.watermark(self.state) else {
            self.scene.label("no sum", (left, y + 5), "With no entry, it reports a high watermark of 0.", Font::SMALL);
            self.scene.describe("The replica has no entry, and reports a high watermark of 0.".into());
            return frame.bottom();
        };
        let (off, correct) = (grouped(sum.reported.abs_diff(sum.correct)), format!("correct: {}", sum.correct));
        let (verdict, tone) = match sum.reported {
            reported if reported > sum.correct => (format!("✕ {off} too high"), Tone::Bad),
            reported if reported < sum.correct => (format!("✕ {off} too low"), Tone::Bad),
            _ => ("✓ exact".into(), Tone::Good),
        };
        let strong = Font::BODY.bold().tone(tone);
        let item = self.scene.item("replica verdict", (left, y));
        let taken = if stacked {
            item.text((0, 36), &verdict, strong);
            item.text((room, 36), &correct, Font::SMALL.right());
            0
        } else {
            item.text((room, -3), &verdict, strong.right());
            item.text((room, 16), &correct, Font::SMALL.right());
            strong.width(&verdict).max(Font::SMALL.width(&correct))
        };
        self.sum(&terms(&sum, tone), (left, y), room - taken);
        self.scene.describe(format!(
            "The replica is {}, and reports a high watermark of {} = {}; the correct one is {}.",
            self.state.replica.name(),
            sum.sum(),
            sum.reported,
            sum.correct
        ));
        frame.bottom()
    }

    /// A new copy comes down from the store at each sync.
    fn manifest_copy(&mut self, top: i32, store: Rect) {
        let (synced, all) = (self.state.synced_segments as u64, self.state.manifest.len() as u64);
        let item = self.scene.item(format!("manifest copy {synced}"), (GUTTER, top));
        item.comes_from = Some((GUTTER, store.y + 20));
        let tone = if synced < all { Tone::Warn } else { Tone::Plain };
        item.rect(Rect::new(0, 0, COPY_WIDTH, 46), if synced == 0 { Look::Dashed } else { Look::Outline }, tone);
        item.text((COPY_WIDTH / 2, 18), "manifest copy", NOTE.centred());
        let held = if synced < all { format!("{synced} of {}", count(all, "entry")) } else { count(all, "entry") };
        let texts = [&*held, &format!("{} behind", all - synced)];
        write_fitting(item, (COPY_WIDTH / 2, 35), COPY_WIDTH - 4, &texts, Font::BUTTON.tone(tone).centred());
        self.scene.describe(format!("The replica's copy of the manifest has {held}."));
    }

    /// As large, and with captions as long, as `room` allows.
    fn sum(&mut self, terms: &[Term], (mut x, y): (i32, i32), room: i32) {
        let width = |term: &Term, (size, caption): (i32, usize)| {
            Font::CODE.size(size).width(&term.text).max(NOTE.width(term.captions[caption])) + size / 2
        };
        let styles = [(22, 0), (22, 1), (17, 1), (13, 1)];
        let fits = |style: &(i32, usize)| terms.iter().map(|term| width(term, *style)).sum::<i32>() <= room;
        let style = styles.into_iter().find(fits).unwrap_or((11, 1));
        for term in terms {
            let width = width(term, style);
            let item = self.scene.item(term.key, (x + width / 2, y));
            item.text((0, 0), &term.text, Font::CODE.size(style.0).bold().tone(term.tone).centred());
            if !term.captions[style.1].is_empty() {
                item.text((0, 17), term.captions[style.1], NOTE.centred());
            }
            x += width;
        }
    }
}
