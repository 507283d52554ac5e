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
}

/// The middle of each term, and the width of all. Figures are evenly spaced unless their captions would meet.
fn spread(terms: &[Term], font: Font, captioned: bool) -> (Vec<i32>, i32) {
    let (mut figures_end, mut captions_end) = (0, 0);
    let mut middles = Vec::new();
    for term in terms {
        let half = (font.width(&term.text) + font.size / 3) / 2;
        let mut middle = figures_end + half;
        if captioned && !term.caption.is_empty() {
            let half = CAPTION.width(term.caption) / 2 + 3;
            middle = middle.max(captions_end + half);
            captions_end = middle + half;
        }
        figures_end = middle + half;
        middles.push(middle);
    }
    (middles, figures_end.max(captions_end))
}

/// As large as `frame` allows, from its left edge. Each term is the item `NAME KEY`. Returns the right edge.
pub fn draw(scene: &mut Scene, name: &str, frame: Rect, terms: &[Term]) -> i32 {
    let styles = |captioned, least| (least..=LARGEST).rev().map(move |size| (Font::TITLE.size(size), captioned));
    let fits = |&(font, captioned): &_| spread(terms, font, captioned).1 <= frame.w;
    let Some((font, captioned)) = styles(true, LEAST_CAPTIONED).chain(styles(false, Font::LEAST)).find(fits) else {
        let text: Vec<&str> = terms.iter().map(|term| term.text.as_str()).collect();
        scene.paragraph(name, (frame.x, frame.y + 18), frame.w, &text.join(" "), Font::BODY.bold());
        return frame.right();
    };
    let (middles, width) = spread(terms, font, captioned);
    for (term, middle) in terms.iter().zip(middles) {
        let item = scene.item(format!("{name} {}", term.key), (frame.x + middle, frame.y + 32));
        item.text((0, 0), &term.text, font.tone(term.tone).centred());
        if captioned && !term.caption.is_empty() {
            item.text((0, 20), term.caption, CAPTION);
        }
    }
    frame.x + width
}
