//! A picture as data. Stages build one; the page shows and animates it, and exports write it as SVG.
//!
//! Coordinates are whole CSS pixels at normal zoom. An [`Item`] keeps its key from step to step, and the page
//! slides it from its old place to its new one.

mod font;
mod geometry;
mod item;
mod pairing;
mod svg;

pub use font::Font;
pub use geometry::{Point, Rect};
pub use item::{Act, Item, Look, Shape, ink, wash};
pub use pairing::pair;

use crate::engine::{Kind, Offer, Tone, View};

pub const BUTTON_HEIGHT: i32 = 26;

/// What the user is doing with a picture, apart from taking steps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attention {
    /// The [`Item::points_at`] value of the item under the pointer or the focus.
    pub pointed: Option<String>,
    /// The [`Act::Toggle`] values that are switched on.
    pub opened: Vec<String>,
    /// The key of the item whose [`Act::Menu`] is open.
    pub menu: Option<String>,
}

impl Attention {
    pub fn is_open(&self, fold: &str) -> bool {
        self.opened.iter().any(|opened| opened == fold)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// In drawing order.
    pub items: Vec<Item>,
    /// The areas that a lesson can spotlight. A name may stand more than once.
    pub parts: Vec<(&'static str, Rect)>,
    /// The picture in sentences, for those who cannot see it.
    pub description: Vec<String>,
}

impl Scene {
    pub fn new(width: i32) -> Scene {
        Scene { width, ..Scene::default() }
    }

    /// Adds an item on top of the others. Its shapes are placed relative to `at`. Keys are unique in a scene.
    pub fn item(&mut self, key: impl Into<String>, at: Point) -> &mut Item {
        self.insert(self.items.len(), key.into(), at)
    }

    /// Adds an item beneath the others, for a card whose size is known only once it is filled.
    pub fn backdrop(&mut self, key: impl Into<String>, at: Point) -> &mut Item {
        self.insert(0, key.into(), at)
    }

    /// Adds an item at this index in the drawing order.
    pub fn insert(&mut self, index: usize, key: String, at: Point) -> &mut Item {
        self.items.insert(index, Item { key, at, ..Item::default() });
        &mut self.items[index]
    }

    /// A line of text as an item of its own. `at` is on its baseline.
    pub fn label(&mut self, key: impl Into<String>, at: Point, text: &str, font: Font) {
        self.item(key, at).text((0, 0), text, font);
    }

    /// A section's title, in small capitals.
    pub fn heading(&mut self, at: Point, text: &str) {
        self.label(format!("heading {text}"), at, &text.to_ascii_uppercase(), Font::HEADING);
    }

    /// Wrapped text, with `at` on its first baseline. Returns the height taken.
    pub fn paragraph(&mut self, key: impl Into<String>, at: Point, width: i32, text: &str, font: Font) -> i32 {
        self.item(key, at).paragraph((0, 0), width, text, font)
    }

    /// A button that takes steps, with its top left corner at `at`. It is coloured by the kind of its first step,
    /// and dimmed when that cannot happen; a click then says why. Returns its width.
    pub fn button(&mut self, view: &dyn View, at: Point, offer: &Offer) -> i32 {
        let width = Scene::button_width(&offer.label);
        let key = format!("button {}", offer.steps);
        self.sized_button(view, key, Rect::new(at.0, at.1, width, BUTTON_HEIGHT), offer);
        width
    }

    pub fn button_width(label: &str) -> i32 {
        Font::BUTTON.width(label) + 20
    }

    fn sized_button(&mut self, view: &dyn View, key: String, frame: Rect, offer: &Offer) {
        let first = offer.steps.split(',').next().unwrap_or_default();
        let possible = view.refusal(first) == Ok(None);
        let tone = match view.spec().kind_of(first) {
            _ if !possible => Tone::Muted,
            Kind::User => Tone::Accent,
            Kind::Fault => Tone::Warn,
            Kind::System => Tone::Plain,
        };
        let item = self.item(key, (frame.x, frame.y));
        item.rect(frame.local(), if possible { Look::Button } else { Look::Dashed }, tone);
        item.text((frame.w / 2, 17), &offer.label, Font::BUTTON.tone(tone).centred());
        item.acts(Act::Steps(offer.steps.clone()), &format!("{}: {}", offer.label, offer.steps));
        item.dimmed = !possible;
    }

    pub fn part(&mut self, name: &'static str, area: Rect) {
        self.parts.push((name, area));
    }

    pub fn describe(&mut self, sentence: String) {
        self.description.push(sentence);
    }

    /// Draws the menu of the item with this key, if it has one, below the item or else above it.
    pub fn open_menu(&mut self, view: &dyn View, key: &str) {
        let Some(item) = self.items.iter_mut().find(|item| item.key == key) else { return };
        let Some(Act::Menu(offers)) = item.act.clone() else { return };
        item.expanded = true;
        let anchor = item.extent.moved(item.at);
        let width = offers.iter().map(|offer| Scene::button_width(&offer.label)).max().unwrap_or(0) + 12;
        let height = offers.len() as i32 * (BUTTON_HEIGHT + 4) + 8;
        let x = (anchor.centre().0 - width / 2).min(self.width - width - 1).max(1);
        let below = anchor.bottom() + 4;
        let y = if below + height < self.height { below } else { (anchor.y - 4 - height).max(1) };
        self.item(format!("menu {key}"), (x, y)).rect(Rect::new(0, 0, width, height), Look::Button, Tone::Plain);
        for (row, offer) in (0..).zip(&offers) {
            let frame = Rect::new(x + 6, y + 6 + row * (BUTTON_HEIGHT + 4), width - 12, BUTTON_HEIGHT);
            self.sized_button(view, format!("menu choice {}", offer.steps), frame, offer);
        }
    }

    /// Veils all but the named part.
    pub fn spotlight(&mut self, name: &str) {
        let areas: Vec<Rect> = self.parts.iter().filter(|part| part.0 == name).map(|part| part.1.grown(4)).collect();
        if !areas.is_empty() {
            let whole = Rect::new(0, 0, self.width, self.height).grown(8);
            self.item("spotlight", (0, 0)).veil(whole, &areas);
        }
    }
}
