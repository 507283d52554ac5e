//! What the page says about the machine.

mod events;
mod explain;
mod facts;
pub mod offers;
mod phrases;
mod reasons;
mod sentences;
pub mod statuses;
mod verdicts;
