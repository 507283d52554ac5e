//! The scene so far, and what the parts of the stage share.

use faultscope_engine::{Moment, Tone};
use faultscope_scene::{Brief, Font, Item, Point, Rect, Scene};
use strum::IntoStaticStr;

use super::columns::Column;
use crate::redpanda::model::manifest::Version;
use crate::redpanda::model::rules::Redpanda;
use crate::redpanda::model::state::State;
use crate::staging::control::Control;

/// The column of names at the left.
pub const MARGIN: i32 = 104;

#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Log,
    Segments,
    Offsets,
    Manifest,
    StoredDelta,
    Replica,
    EmptyCheck,
    Consumer,
}

pub struct Picture<'a> {
    pub scene: Scene,
    pub moment: &'a Moment<Redpanda>,
    pub rules: &'a Redpanda,
    pub state: &'a State,
    pub brief: &'a Brief,
    /// The log's columns, and the y at which they end, once it is drawn.
    pub columns: Vec<Column>,
    pub columns_end: i32,
}

/// What stands at the left of a section, or above it on a narrow stage.
pub struct Heading {
    pub key: &'static str,
    pub name: &'static str,
    pub status: Option<(String, Tone)>,
    pub controls: Vec<Control>,
}

/// The room that a heading leaves for its section.
pub struct Body {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    /// The section ends no higher than this.
    pub heading_end: i32,
}

impl<'a> Picture<'a> {
    pub fn new(moment: &'a Moment<Redpanda>, brief: &'a Brief) -> Picture<'a> {
        let (scene, rules, state) = (Scene::new(brief.size.width), &*moment.rules, &moment.state);
        Picture { scene, moment, rules, state, brief, columns: Vec::new(), columns_end: 0 }
    }

    pub fn shows(&self, part: Part) -> bool {
        if let Part::EmptyCheck = part { self.brief.asks_for(part.into()) } else { self.brief.shows(part.into()) }
    }

    pub fn is_narrow(&self) -> bool {
        self.scene.width < 560
    }

    pub fn mark(&mut self, part: Part, area: Rect) {
        if self.shows(part) {
            self.scene.part(part.into(), area);
        }
    }

    /// `drop` is how far below `top` the name stands in the margin, to be level with what it names.
    pub fn heading(&mut self, top: i32, drop: i32, Heading { key, name, status, controls }: Heading) -> Body {
        let (width, narrow) = (self.scene.width, self.is_narrow());
        let y = if narrow {
            top + 4
        } else if controls.is_empty() {
            top + drop
        } else {
            top
        };
        let item = self.scene.item(key, (0, y));
        let font = Font::TITLE.fitted(name, MARGIN - 4);
        item.text((0, 14), name, font);
        let mut end = y + 21;
        if let Some((status, tone)) = status {
            let beside = narrow && controls.is_empty();
            let (x, y) = if beside { (font.width(name) + 10, 14) } else { (0, 31) };
            if tone == Tone::Bad {
                item.bolt((x + 5, y - 5), 15, tone);
            }
            item.text((x + if tone == Tone::Bad { 14 } else { 0 }, y), &status, Font::SMALL.tone(tone));
            end += y - 14;
        }
        if narrow {
            let y = end + if controls.is_empty() { 2 } else { 6 };
            Control::row(&mut self.scene, self.moment, (width - 1, top), controls);
            return Body { x: 1, y, w: width - 2, heading_end: y };
        }
        let heading_end = Control::column(&mut self.scene, self.moment, (1, end), controls);
        Body { x: MARGIN, y: top, w: width - MARGIN - 2, heading_end }
    }
}

/// For a cluster that did not start on the new version.
pub fn version_status(first: Version, now: Version) -> Option<(String, Tone)> {
    match (first, now) {
        (Version::New, _) => None,
        (_, Version::New) => Some(("upgraded".into(), Tone::Good)),
        _ => Some((format!("{now} version"), Tone::Warn)),
    }
}

/// Writes the first of `texts` that fits in `width`, in smaller type if need be.
pub fn write_fitting(item: &mut Item, at: Point, width: i32, texts: &[&str], font: Font) {
    if let Some(text) = texts.iter().find(|text| font.fitted(text, width).width(text) <= width) {
        item.text(at, text, font.fitted(text, width));
    }
}
