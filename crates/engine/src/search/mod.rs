//! A breadth-first search of every order of steps.

pub(crate) mod against;
pub(crate) mod bfs;
mod budget;
pub(crate) mod goal;
mod holding;
mod key_set;
mod piece;
pub(crate) mod report;
pub(crate) mod space;
mod threads;
mod tree;
mod visited;
mod walker;

pub use goal::{Goal, Limits, Search};
pub use holding::{Smallest, Tried, scope_in_words};
pub use report::{Breakdown, Finding, Report};
pub use space::list_enabled;
