//! One entry, or one id without an entry. Puts are filled boxes, and markers are round and empty.

use super::Picture;
use crate::hbase::model::{Entry, EntryKind, Fate, QueueId, RegionId, State};
use faultscope_engine::Tone;
use faultscope_scene::{Font, Item, Look, Point, Rect};

pub const HEIGHT: i32 = 32;
pub const GAP: i32 = 8;
pub const NAME_LINE: i32 = 14;
pub const WORD_LINE: i32 = 26;
const NAME: Font = Font::CODE.size(12).bold().centred();

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Passed,
    Lost,
    Waiting,
    /// A head that the check refuses.
    Refused(Tone),
    /// Behind a refused head, so the check was never asked about it.
    Behind(Tone),
}

pub fn width(state: &State) -> i32 {
    // A crash can take back the ids of a few markers.
    let highest = state.regions.iter().map(|region| region.seq + 3).max().unwrap_or(1);
    (highest.ilog10() as i32 * 8 + 32).max(52)
}

/// A box with an id and a word below it.
pub fn labelled(item: &mut Item, width: i32, (region, id): (RegionId, u64), word: &str, look: Look, tone: Tone) {
    item.rounded(Rect::new(0, 0, width, HEIGHT), 5, look, tone);
    write(item, width, (region, id), word, tone);
}

fn write(item: &mut Item, width: i32, (region, id): (RegionId, u64), word: &str, tone: Tone) {
    item.text((width / 2, NAME_LINE), &format!("{region}/{id}"), NAME.tone(tone));
    item.text((width / 2, WORD_LINE), word, Font::BODY.size(11).tone(tone).centred());
}

pub fn hole(item: &mut Item, width: i32, id: (RegionId, u64), awaited: bool) {
    let (look, tone) = if awaited { (Look::Hatched, Tone::Bad) } else { (Look::Dashed, Tone::Muted) };
    labelled(item, width, id, "no entry", look, tone);
}

impl Picture<'_> {
    pub(super) fn standing(&self, queue: QueueId, index: usize) -> Standing {
        let (entry, position) = (self.state.wal(queue)[index], self.state[queue].position());
        if index < position {
            let lost = entry.kind == EntryKind::Put && self.state[entry.region].fate(entry.id) == Some(Fate::Lost);
            return if lost { Standing::Lost } else { Standing::Passed };
        }
        match self.backlog.get(queue) {
            Some(blocked) if index == position => Standing::Refused(self.alarm(blocked)),
            Some(blocked) => Standing::Behind(self.alarm(blocked)),
            None => Standing::Waiting,
        }
    }

    pub(super) fn entry(&mut self, key: String, at: Point, queue: QueueId, index: usize) -> &mut Item {
        let (Entry { id, region, kind, .. }, width) = (self.state.wal(queue)[index], self.chip_width);
        let (standing, hue, put) = (self.standing(queue, index), Tone::Hue(region.0), kind == EntryKind::Put);
        let word = match kind {
            _ if standing == Standing::Lost => "lost",
            EntryKind::StartFlush => "flush",
            EntryKind::CommitFlush => "commit",
            other => other.name(),
        };
        let (look, border, text) = match standing {
            Standing::Lost => (Look::Dashed, Tone::Bad, Tone::Bad),
            Standing::Refused(alarm) => (Look::Strong, alarm, hue),
            Standing::Passed if put => (Look::Tint, hue, Tone::Muted),
            Standing::Passed => (Look::Card, Tone::Muted, Tone::Muted),
            _ => (if put { Look::Wash } else { Look::Outline }, hue, hue),
        };
        let item = self.scene.item(key, at);
        item.rounded(Rect::new(0, 0, width, HEIGHT), if put { 5 } else { 13 }, look, border);
        write(item, width, (region, id), word, text);
        badge(item, (width - 3, 1), standing);
        item
    }
}

/// The sign in a chip's corner.
pub fn badge(item: &mut Item, centre: Point, standing: Standing) {
    let (sign, tone) = match standing {
        Standing::Passed => ("m-3 0l2 2.5l4 -5", Tone::Good),
        Standing::Refused(alarm) => ("m-2.5 -2.5l5 5m0 -5l-5 5", alarm),
        Standing::Behind(alarm) => ("m-1.7 -3v6m3.4 0v-6", alarm),
        Standing::Lost | Standing::Waiting => return,
    };
    item.circle(centre, 6, Look::Tint, tone);
    item.path(&format!("M{} {}{sign}", centre.0, centre.1), tone, 2);
}
