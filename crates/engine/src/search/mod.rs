//! A breadth-first search of every order of steps.

mod bfs;
mod budget;
mod chunks;
mod goal;
mod report;
mod visited;

pub use bfs::{Bfs, list_enabled};
pub use goal::{Goal, Limits, Search};
pub use report::{Breakdown, Finding, Report};
