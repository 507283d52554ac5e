//! The check as one large sum: `6 − 1 = 5 > 4`.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Rect};

use super::focus::Focus;
use super::picture::{Part, Picture};

const HEIGHT: i32 = 66;

/// Returns the bottom.
pub fn draw(picture: &mut Picture, y: i32) -> i32 {
    let frame = Rect::new(0, y, picture.scene.width, HEIGHT);
    picture.mark(Part::Check, frame);
    let foci = picture.state.region_ids().filter_map(|id| Focus::of(picture, id));
    let focus = foci.min_by_key(|focus| (!focus.waits(), Some(focus.region) != picture.touched()));
    let sum = focus.and_then(|focus| Some((focus, focus.decision?.previous?.1, focus.needs()?)));
    let Some((Focus { pushed, tone, .. }, barrier, needs)) = sum.filter(|_| picture.brief.reasons) else {
        let text = if picture.brief.reasons { "No entry waits for an earlier range." } else { "?" };
        picture.scene.label("check", frame.centre(), text, Font::BODY.tone(Tone::Muted).centred());
        return frame.bottom();
    };
    let terms = [
        (barrier.to_string(), "barrier", Tone::Plain),
        (format!("− {} =", barrier - needs), "", Tone::Muted),
        (needs.to_string(), "needed", tone),
        (if pushed < needs { ">" } else { "≤" }.to_owned(), "", Tone::Muted),
        (pushed.to_string(), "pushed", Tone::Good),
        (if pushed < needs { "wait" } else { "go" }.to_owned(), "", tone),
    ];
    let width_at = |font: Font, text: &str, word: &str| font.width(text).max(Font::BODY.width(word)) + font.size / 2;
    let total = |font| terms.iter().map(|(text, word, _)| width_at(font, text, word)).sum::<i32>();
    let fitting = (Font::LEAST..=40).rev().map(|size| Font::TITLE.size(size)).find(|&font| total(font) <= frame.w);
    let item = picture.scene.item("check", frame.corner());
    let Some(font) = fitting else {
        item.paragraph((0, 20), frame.w, &format!("It needs {needs}, and pushed is {pushed}."), Font::TITLE.tone(tone));
        return frame.bottom();
    };
    let mut x = (frame.w - total(font)) / 2;
    for (text, word, tone) in &terms {
        let width = width_at(font, text, word);
        item.text((x + width / 2, 36), text, font.tone(*tone).centred());
        if !word.is_empty() {
            item.text((x + width / 2, 57), word, Font::BODY.tone(Tone::Muted).centred());
        }
        x += width;
    }
    frame.bottom()
}
