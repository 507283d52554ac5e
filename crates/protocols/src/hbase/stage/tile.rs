//! A box with an id and a word: an entry, or an id that has none. Writes are square, and markers are round.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Item, Look, Rect, Size};

use super::picture::Picture;
use crate::hbase::model::wal::{Address, EntryKind};

pub struct Tile {
    pub look: Look,
    pub tone: Tone,
    pub round: bool,
    pub ticked: bool,
    /// The longest first. The first that fits is written.
    pub words: &'static [&'static str],
}

impl Tile {
    pub const fn new(look: Look, tone: Tone) -> Tile {
        Tile { look, tone, round: false, ticked: false, words: &[] }
    }

    pub fn hole(awaited: bool) -> Tile {
        let (look, tone) = if awaited { (Look::Hatched, Tone::Bad) } else { (Look::Dashed, Tone::Muted) };
        Tile { words: &["never written", "no entry"], ..Tile::new(look, tone) }
    }

    /// `colour` is that of an entry that has yet to ship.
    pub fn entry(picture: &Picture, address: Address, colour: Tone) -> Tile {
        let (state, entry) = (picture.state, picture.state[address]);
        let is_put = entry.kind == EntryKind::Put;
        let round = !is_put && entry.kind != EntryKind::PutFromPeer;
        let name: &[&str] = match entry.kind {
            EntryKind::Put => &["a write"],
            EntryKind::PutFromPeer => &["from the peer", "peer's"],
            EntryKind::Open => &["open marker", "marker"],
            EntryKind::StartFlush | EntryKind::CommitFlush => &["flush marker", "marker"],
            EntryKind::Close => &["close marker", "marker"],
        };
        let (look, tone, words): (_, _, &[&str]) = match picture.wait(address.queue) {
            _ if entry.dropped && is_put => (Look::Dashed, Tone::Bad, &["lost"]),
            _ if entry.dropped => (Look::Dashed, Tone::Muted, &["dropped"]),
            _ if state.is_shipped(address) => (Look::Wash, Tone::Good, name),
            _ if !state.is_waiting(address) => (Look::Dashed, Tone::Warn, &["filtered out", "filtered"]),
            Some(blocked) if state.is_head(address) => (Look::Strong, picture.alarm(blocked), &["waits"]),
            Some(_) => (Look::Wash, colour, &["held up"]),
            None => (if is_put { Look::Wash } else { Look::Outline }, colour, name),
        };
        Tile { look, tone, words, round, ticked: state.is_shipped(address) }
    }

    pub fn frame(&self, item: &mut Item, frame: Rect) {
        item.rounded(frame, if self.round { frame.h * 3 / 8 } else { 5 }, self.look, self.tone);
    }

    pub fn draw(&self, item: &mut Item, Size { width, height }: Size, name: &str) {
        self.frame(item, Rect::new(0, 0, width, height));
        // Round corners leave less room for the word than the box is wide.
        let line = width - if self.round { 12 } else { 2 };
        let word = self.words.iter().find(|word| Font::SMALL.width(word) <= line);
        let word = word.or(self.words.last().filter(|word| Font::SMALL.width(word) <= width - 2));
        let room = if word.is_some() { height - 18 } else { height };
        let ink = if self.look == Look::Dashed { self.tone } else { Tone::Plain };
        let font = Font::TITLE.size((room * 3 / 4).clamp(15, 22)).fitted(name, width - 8).tone(ink).centred();
        let drop = if word.is_some() { 2 } else { 0 };
        item.text((width / 2, (room + font.size * 3 / 4) / 2 + drop), name, font);
        if let Some(word) = word {
            let font = if height > 44 && Font::BODY.width(word) <= line { Font::BODY } else { Font::SMALL };
            item.text((width / 2, height - height / 7), word, font.tone(ink).centred());
        }
        if self.ticked {
            let (x, y) = (width - 7, 4);
            item.circle((x, y), 7, Look::Solid, Tone::Good);
            item.circle((x, y), 6, Look::Tint, Tone::Good);
            item.path(&format!("M{} {y}l2.3 2.6l4 -5", x - 3), Tone::Good, 2);
        }
    }
}

/// Wide enough for a short word, and for a name of this many characters.
pub fn least_width(characters: i32) -> i32 {
    (characters * 17 / 2 + 12).max(60)
}
