//! A GIF's colours. They are the theme's own and the blends between them, so flat areas are exact and never flicker,
//! as they would with a palette learnt from each frame.

use std::collections::HashMap;

use faultscope_engine::Tone;
use faultscope_scene::{Theme, ink, wash};

pub type Rgb = [u8; 3];

/// The index that no colour has.
pub const TRANSPARENT: u8 = u8::MAX;
/// How many steps there are from a tone to the background, and to its own tint.
const TO_SURFACE: i32 = 12;
const TO_WASH: i32 = 7;

pub struct Palette {
    colours: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

impl Palette {
    pub fn of(theme: Theme) -> Palette {
        let colour = |token: &str| {
            let hex = u32::from_str_radix(theme.token(token).trim_start_matches('#'), 16);
            let [_, red, green, blue] = hex.expect("a colour token is in hex").to_be_bytes();
            [red, green, blue]
        };
        let mut colours = ["surface", "panel", "line", "edge"].map(colour).to_vec();
        let tones = [Tone::Plain, Tone::Muted, Tone::Accent, Tone::Good, Tone::Warn, Tone::Bad];
        for tone in tones.into_iter().chain((0..6).map(Tone::Hue)) {
            let (ink, wash) = (colour(ink(tone)), colour(&wash(tone)));
            colours.extend(blends(ink, colour("surface"), TO_SURFACE).chain(blends(wash, ink, TO_WASH)));
        }
        Palette { colours, nearest: HashMap::new() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut colours = self.colours.clone();
        colours.resize(usize::from(TRANSPARENT) + 1, Rgb::default());
        colours.concat()
    }

    pub fn index(&mut self, colour: Rgb) -> u8 {
        let distance = |other: &Rgb| (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>();
        let nearest =
            || (0..).zip(&self.colours).min_by_key(|(_, other)| distance(other)).map_or(0, |(index, _)| index);
        *self.nearest.entry(colour).or_insert_with(nearest)
    }
}

/// With `from`, and without `to`.
fn blends(from: Rgb, to: Rgb, steps: i32) -> impl Iterator<Item = Rgb> {
    let mix =
        move |step, at: usize| (i32::from(from[at]) + (i32::from(to[at]) - i32::from(from[at])) * step / steps) as u8;
    (0..steps).map(move |step| [0, 1, 2].map(|at| mix(step, at)))
}
