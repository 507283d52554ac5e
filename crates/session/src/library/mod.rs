//! The user's own lessons and courses, which the front page lists.

pub mod action;
pub(crate) mod files;
mod reducer;
pub(crate) mod state;
pub mod view;
