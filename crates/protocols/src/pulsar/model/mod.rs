//! The state machine.

mod key;
pub mod op;
pub mod outcome;
mod rules;
pub mod setup;
pub mod state;
pub mod step;
mod wait;
