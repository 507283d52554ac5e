//! What the page says about the machine.

mod explain;
mod facts;
pub mod offers;
mod reasons;
mod sequence;
pub mod telling;
mod verdicts;
