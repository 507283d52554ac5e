//! A picture made of bands, one below another.

use faultscope_scene::Brief;

/// Between sections with controls, which must not slide from under the pointer.
const FIXED_SPACING: i32 = 6;
/// The most room that is left between two sections.
const MOST_SPACING: i32 = 16;

/// Draws below a y, and returns its bottom.
pub type Section<P> = fn(&mut P, i32) -> i32;

/// Draws the sections that are wanted, and returns the picture with its height. A story's are spread to fill the box.
pub fn stack<P>(blank: impl Fn() -> P, sections: &[(bool, Section<P>)], brief: &Brief) -> (P, i32) {
    let wanted = || sections.iter().filter_map(|&(wanted, section)| wanted.then_some(section));
    let draw = |spacing: i32| {
        let mut picture = blank();
        let bottom = wanted().fold(1 - spacing, |y, section| section(&mut picture, y + spacing));
        (picture, bottom.max(0))
    };
    if brief.controls {
        return draw(FIXED_SPACING);
    }
    let (_, tight) = draw(0);
    draw(((brief.size.height - tight) / wanted().count().max(1) as i32).clamp(0, MOST_SPACING))
}
