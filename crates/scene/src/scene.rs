use faultscope_engine::Tone;

use crate::cue::{Cue, CueKind};
use crate::font::Font;
use crate::geometry::{Point, Rect};
use crate::item::Item;
use crate::motion::{Motion, Traveller, Trip};
use crate::shape::Look;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// In drawing order.
    pub items: Vec<Item>,
    /// Where each part was drawn. A name may stand more than once.
    pub parts: Vec<(String, Rect)>,
    pub motion: Motion,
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

    pub fn part(&mut self, name: &str, area: Rect) {
        self.parts.push((name.to_owned(), area));
    }

    pub fn describe(&mut self, sentence: String) {
        self.description.push(sentence);
    }

    /// Lights the named part from behind, so that nothing is dimmed or crossed out.
    pub fn spotlight(&mut self, name: &str) {
        let areas: Vec<Rect> = self.parts.iter().filter(|part| part.0 == name).map(|part| part.1.grown(5)).collect();
        for (number, area) in areas.into_iter().enumerate() {
            self.backdrop(format!("spotlight {number}"), area.corner()).rect(area.local(), Look::Tint, Tone::Accent);
        }
    }

    /// Has the item with this key travel first in the step that led here. See [`Trip`] for the defaults.
    pub fn travel(&mut self, key: impl Into<String>, from: Option<Point>, to: Option<Point>) -> &mut Trip {
        self.motion.trips.push_mut(Trip { traveller: Traveller::Item(key.into()), from, to, bounces: false })
    }

    /// Has something travel that is not in the picture before or after.
    pub fn courier(&mut self, item: Item, from: Point, to: Point) -> &mut Trip {
        let traveller = Traveller::Courier(item);
        self.motion.trips.push_mut(Trip { traveller, from: Some(from), to: Some(to), bounces: false })
    }

    /// Has something strike an area, once all has travelled and before anything changes.
    pub fn cue(&mut self, kind: CueKind, area: Rect) {
        self.motion.cues.push(Cue { kind, area });
    }

    pub fn index_of(&self, key: &str) -> Option<usize> {
        self.items.iter().position(|item| item.key == key)
    }

    /// What the item with this key covers.
    pub fn area_of(&self, key: &str) -> Option<Rect> {
        self.index_of(key).map(|index| self.items[index].extent.moved(self.items[index].at))
    }

    /// The index of the item in another scene just over which one of this scene's belongs in the drawing order.
    pub fn place_among(&self, index: usize, other: &Scene) -> usize {
        self.items[..=index].iter().rev().find_map(|item| other.index_of(&item.key)).unwrap_or(0)
    }
}
