//! A sum in large figures, with a word beneath each.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Rect, Scene};

pub const HEIGHT: i32 = 60;
const LARGEST: i32 = 38;
/// Figures smaller than this give up their captions first.
const LEAST_CAPTIONED: i32 = 18;
const CAPTION: Font = Font::BODY.tone(Tone::Muted).centred();

pub struct Term {
    /// Unique in the sum, and the same while its figure changes.
    pub key: &'static str,
    pub text: String,
    pub caption: &'static str,
    pub tone: Tone,
}

impl Term {
    pub fn new(key: &'static str, text: impl ToString, caption: &'static str, tone: Tone) -> Term {
        Term { key, text: text.to_string(), caption, tone }
    }

    fn width(&self, font: Font, captioned: bool) -> i32 {
        let caption = if captioned { CAPTION.width(self.caption) + 4 } else { 0 };
        (font.width(&self.text) + font.size / 3).max(caption)
    }
}

/// As large as `frame` allows, from its left edge. Each term is the item `NAME KEY`. Returns the right edge.
pub fn draw(scene: &mut Scene, name: &str, frame: Rect, terms: &[Term]) -> i32 {
    let styles = |captioned, least| (least..=LARGEST).rev().map(move |size| (Font::TITLE.size(size), captioned));
    let fits = |&(font, captioned): &_| terms.iter().map(|term| term.width(font, captioned)).sum::<i32>() <= frame.w;
    let Some((font, captioned)) = styles(true, LEAST_CAPTIONED).chain(styles(false, Font::LEAST)).find(fits) else {
        let text: Vec<&str> = terms.iter().map(|term| term.text.as_str()).collect();
        scene.paragraph(name, (frame.x, frame.y + 18), frame.w, &text.join(" "), Font::BODY.bold());
        return frame.right();
    };
    let mut x = frame.x;
    for term in terms {
        let width = term.width(font, captioned);
        let item = scene.item(format!("{name} {}", term.key), (x + width / 2, frame.y + 32));
        item.text((0, 0), &term.text, font.tone(term.tone).centred());
        if captioned && !term.caption.is_empty() {
            item.text((0, 20), term.caption, CAPTION);
        }
        x += width;
    }
    x
}
