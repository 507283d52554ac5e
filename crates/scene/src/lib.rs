//! A picture as data. A stage builds a [`Scene`] to a [`Brief`]; the page shows it, and exports write it as SVG.
//!
//! Coordinates are whole CSS pixels at normal zoom. An [`Item`] keeps its key from step to step, and a
//! [`Transition`] plays the step between two scenes: travel, impact, change.

pub mod automatic;
mod brief;
pub mod charts;
mod controls;
mod cue;
mod font;
mod framing;
mod geometry;
mod item;
mod motion;
mod pairing;
mod scene;
pub mod sequence;
mod shape;
mod svg;
mod theme;
mod transition;

pub use brief::{Attention, Brief};
pub use controls::BUTTON_HEIGHT;
pub use cue::{Cue, CueKind};
pub use font::Font;
pub use framing::{Size, WIDTHS, fit};
pub use geometry::{Point, Pose, Rect};
pub use item::{Act, Item};
pub use motion::{Motion, Traveller, Trip};
pub use pairing::pair;
pub use scene::Scene;
pub use shape::{Look, Shape, ink, wash};
pub use svg::{Layer, Svg};
pub use theme::Theme;
pub use transition::{Keyframe, Subject, Transition, Tween};
