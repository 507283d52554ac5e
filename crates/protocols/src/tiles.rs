//! Boxes with large words in them, alone or as the terms of a sum.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Item, Look, Rect, Scene};

const PADDING: i32 = 8;

/// The first of the texts that fits at this size or a little under it, or else the last, with the font to set it in.
pub fn fitting<T: AsRef<str>>(texts: &[T], font: Font, width: i32) -> (&str, Font) {
    let least = font.size((font.size * 4 / 5).max(Font::LEAST));
    let mut texts = texts.iter().map(AsRef::as_ref);
    let text = texts.clone().find(|text| least.width(text) <= width).or_else(|| texts.next_back()).unwrap_or_default();
    (text, font.fitted(text, width))
}

/// A box with a title and perhaps a second line. Each has its wordings, from the fullest to the shortest.
pub struct Tile {
    pub titles: Vec<String>,
    pub details: Vec<String>,
    pub look: Look,
    pub tone: Tone,
}

impl Tile {
    pub fn new(title: impl ToString, look: Look, tone: Tone) -> Tile {
        Tile { titles: vec![title.to_string()], details: Vec::new(), look, tone }
    }

    #[must_use]
    pub fn or_title(mut self, shorter: impl ToString) -> Tile {
        self.titles.push(shorter.to_string());
        self
    }

    /// Adds a second line, or a shorter wording of it.
    #[must_use]
    pub fn detail(mut self, detail: impl ToString) -> Tile {
        self.details.push(detail.to_string());
        self
    }

    /// `size` is the title's.
    pub fn draw(&self, item: &mut Item, frame: Rect, size: i32) {
        let ((x, y), room) = (frame.centre(), frame.w - PADDING);
        let ink = Font::BODY.centred().tone(self.tone);
        let ink = if self.look == Look::Solid { ink.on_solid() } else { ink };
        item.rect(frame, self.look, self.tone);
        let (title, font) = fitting(&self.titles, ink.size(size).bold(), room);
        if self.details.is_empty() {
            item.text((x, y + font.size * 7 / 20), title, font);
        } else {
            let second = ink.size((size * 3 / 4).max(ink.size));
            item.text((x, y - 3), title, font);
            let (detail, font) = fitting(&self.details, second, room);
            item.text((x, y + second.size + 1), detail, font);
        }
    }

    /// As something that travels, centred on its place.
    pub fn courier(&self) -> Item {
        let (mut item, width) = (Item::default(), Font::TITLE.width(&self.titles[0]) + 3 * PADDING);
        self.draw(&mut item, Rect::new(-width / 2, -16, width, 32), Font::TITLE.size);
        item
    }
}

pub struct Term {
    pub tile: Tile,
    pub caption: String,
}

/// Two terms and what follows from them, in the largest type on a stage.
pub struct Sum {
    pub terms: [Term; 3],
    pub signs: [&'static str; 2],
}

impl Sum {
    const BOX: i32 = 58;
    const WIDEST_TERM: i32 = 210;

    /// In a narrow picture the captions take two lines.
    pub fn height(width: i32) -> i32 {
        Sum::BOX + if width < 560 { 40 } else { 26 }
    }

    pub fn draw(&self, scene: &mut Scene, key: &str, area: Rect) {
        let narrow = area.w < 560;
        let gap = if narrow { 22 } else { 48 };
        let width = ((area.w - 2 - 2 * gap) / 3).min(Sum::WIDEST_TERM);
        let left = |column: i32| area.centre().0 - (3 * width + 2 * gap) / 2 + column * (width + gap);
        for (column, Term { tile, caption }) in (0..).zip(&self.terms) {
            let item = scene.item(format!("{key} term {column}"), (left(column), area.y));
            tile.draw(item, Rect::new(0, 0, width, Sum::BOX), if narrow { 22 } else { 34 });
            let font = if narrow { Font::SMALL } else { Font::BODY.size(17).fitted(caption, width) };
            item.paragraph((width / 2, Sum::BOX + font.size + 4), width, caption, font.tone(Tone::Plain).centred());
        }
        for (column, sign) in (1..).zip(self.signs) {
            let font = Font::TITLE.size(if narrow { 18 } else { 32 }).centred();
            let at = (left(column) - gap / 2, area.y + Sum::BOX / 2 + font.size / 3);
            scene.label(format!("{key} sign {column}"), at, sign, font);
        }
        let [first, second, result] =
            self.terms.each_ref().map(|term| format!("{} ({})", term.tile.titles[0], term.caption));
        scene.describe(format!("{first} {} {second} {} {result}.", self.signs[0], self.signs[1]));
    }
}
