//! The screens.

mod check;
mod compare;
mod compared_side;
mod compared_trace;
mod diagnose;
mod editor;
mod figure;
mod hero;
mod home;
mod lessons;
mod screen;
mod story;
mod workbench;

pub use screen::Screen;
