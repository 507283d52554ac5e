//! The scene so far, and what its parts share.

use faultscope_engine::{Last, Moment, Tone};
use faultscope_scene::{Brief, Font, Item, Look, Rect, Scene};

use super::layout::{Layout, Row};
use crate::pulsar::model::outcome::Outcome;
use crate::pulsar::model::setup::Pulsar;
use crate::pulsar::model::state::State;
use crate::pulsar::model::step::Step;
use crate::tiles::Tile;

pub struct Picture<'a> {
    pub scene: Scene,
    pub moment: &'a Moment<Pulsar>,
    pub rules: &'a Pulsar,
    pub state: &'a State,
    pub brief: &'a Brief,
    pub layout: Layout,
}

impl<'a> Picture<'a> {
    pub fn new(moment: &'a Moment<Pulsar>, brief: &'a Brief) -> Picture<'a> {
        let layout = Layout::new(brief, moment.rules.consumers.into());
        let scene = Scene { height: layout.height, ..Scene::new(brief.size.width) };
        Picture { scene, moment, rules: &moment.rules, state: &moment.state, brief, layout }
    }

    /// The step that led here, unless it was skipped.
    pub fn took(&self) -> Option<(Step, Outcome)> {
        if let Last::Took(step, outcome) = self.moment.last { Some((step, outcome)) } else { None }
    }

    /// Objects and ids are named only once the pool is in the picture.
    pub fn names_objects(&self) -> bool {
        self.brief.shows("pool")
    }

    /// Labels a row in plain words, with its name in Pulsar's source if it has one.
    pub fn row(&mut self, part: &str, row: Row, title: &str, code: Option<&str>) {
        let (font, code_font) = (Font::TITLE.size(18), Font::CODE.size(Font::LEAST).tone(Tone::Muted));
        let item = self.scene.item(format!("label {part}"), row.whole.corner());
        if self.layout.narrow {
            let baseline = if self.brief.controls { 19 } else { 14 };
            item.text((0, baseline), title, Font::TITLE);
            if let Some(code) = code.filter(|_| !self.brief.controls) {
                item.text((Font::TITLE.width(title) + 6, baseline), code, code_font);
            }
        } else {
            let middle = row.body.y - row.whole.y + self.layout.row_height / 2;
            item.text((0, middle + if code.is_some() { -2 } else { 6 }), title, font);
            if let Some(code) = code {
                item.text((0, middle + 16), code, code_font);
            }
        }
        if self.brief.shows(part) {
            // The headroom of a wide row touches the row above.
            let area = if self.layout.narrow { row.whole } else { Rect { y: row.body.y, h: row.body.h, ..row.whole } };
            self.scene.part(part, area);
        }
    }

    pub fn tray(&mut self, key: &str, frame: Rect) {
        self.scene.item(format!("tray {key}"), frame.corner()).rect(frame.local(), Look::Card, Tone::Plain);
    }

    /// The item is placed at the centre of `frame`, which is where it travels from and to.
    pub fn tile(&mut self, key: impl Into<String>, frame: Rect, tile: &Tile) -> &mut Item {
        let (size, item) = (self.layout.row_height * 3 / 8, self.scene.item(key, frame.centre()));
        tile.draw(item, Rect::new(-frame.w / 2, -frame.h / 2, frame.w, frame.h), size);
        item
    }

    /// A few words beside what they are about, as large as the area allows.
    pub fn note(&mut self, key: &str, area: Rect, text: &str, tone: Tone) {
        let fonts = (Font::LEAST..=18).rev().map(|size| Font::TITLE.size(size).tone(tone));
        let height = |font: Font| font.wrap(text, area.w).len() as i32 * font.line_height();
        let on_one_line = fonts.clone().find(|font| font.size > Font::BODY.size && font.width(text) <= area.w);
        let wrapped = fonts.clone().find(|&font| height(font) <= area.h);
        let font = on_one_line.or(wrapped).unwrap_or(Font::HEADING.tone(tone));
        let baseline = area.centre().1 - height(font) / 2 + font.size;
        self.scene.paragraph(format!("note {key}"), (area.x, baseline), area.w, text, font);
    }
}
