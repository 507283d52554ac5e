//! The check as one large sum: `6 − 1 = 5 > 4`.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Rect};

use super::focus::Focus;
use super::picture::{MARGIN, Part, Picture};
use crate::staging::sum::{self, Term};

/// Returns the bottom.
pub fn draw(picture: &mut Picture, y: i32) -> i32 {
    let left = if picture.is_narrow() { 0 } else { MARGIN };
    let frame = Rect::new(left, y, picture.scene.width - left, sum::HEIGHT);
    if left > 0 {
        picture.scene.label("check name", (0, y + 25), "The check", Font::TITLE);
    }
    picture.mark(Part::Check, frame);
    let foci = picture.state.region_ids().filter_map(|id| Focus::of(picture, id));
    let focus = foci.min_by_key(|focus| (!focus.waits(), Some(focus.region) != picture.touched()));
    let sum = focus.and_then(|focus| Some((focus, focus.decision?.previous?.1, focus.needs()?)));
    let Some((Focus { pushed, tone, .. }, barrier, needs)) = sum.filter(|_| picture.brief.reasons) else {
        let text = if picture.brief.reasons { "No entry waits for an earlier range." } else { "?" };
        picture.scene.label("check", frame.centre(), text, Font::BODY.tone(Tone::Muted).centred());
        return frame.bottom();
    };
    let (sign, answer) = if pushed < needs { (">", "so wait") } else { ("≤", "so go") };
    let terms = [
        Term::new("barrier", barrier, "barrier", Tone::Plain),
        Term::new("less", format!("− {} =", barrier - needs), "", Tone::Muted),
        Term::new("needs", needs, "needed", tone),
        Term::new("sign", sign, "", Tone::Muted),
        Term::new("pushed", pushed, "pushed", Tone::Good),
        Term::new("answer", answer, "", tone),
    ];
    sum::draw(&mut picture.scene, "check", frame, &terms);
    frame.bottom()
}
