//! Pictures that leave the tool: a run or a lesson under its title, verdict and fixes, with no controls.
//!
//! A [`Subject`] becomes a [`Film`], which writes each of its frames as SVG. A still is a film of one frame. The
//! command line and the page each turn that SVG into pixels in their own way, and an [`Animation`] makes those a GIF.

mod animation;
mod drawing;
mod film;
mod legend;
mod lesson;
mod palette;
mod poster;
mod run;
mod slide;
mod subject;

pub use animation::Animation;
pub use drawing::Drawing;
pub use film::{Film, Format, Frame};
pub use subject::Subject;
