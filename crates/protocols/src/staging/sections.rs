//! A picture made of bands, one below another.

/// The most room that is left between two sections.
const MOST_SPACING: i32 = 16;

/// Draws below a y, and returns its bottom.
pub type Section<P> = fn(&mut P, i32) -> i32;

/// Draws the sections that are wanted, and spreads them towards filling `room`. Returns the picture and its height.
pub fn stack<P>(blank: impl Fn() -> P, sections: &[(bool, Section<P>)], room: i32) -> (P, i32) {
    let wanted = || sections.iter().filter_map(|&(wanted, section)| wanted.then_some(section));
    let draw = |spacing: i32| {
        let mut picture = blank();
        let bottom = wanted().fold(1 - spacing, |y, section| section(&mut picture, y + spacing));
        (picture, bottom.max(0))
    };
    let (_, tight) = draw(0);
    draw(((room - tight) / wanted().count().max(1) as i32).clamp(0, MOST_SPACING))
}
