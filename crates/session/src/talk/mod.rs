//! Making a talk in Play.

pub mod action;
mod edit;
mod reducer;
pub(crate) mod state;
pub mod view;
