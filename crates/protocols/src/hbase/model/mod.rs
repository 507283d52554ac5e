//! The state machine.

pub mod backlog;
pub mod checker;
mod effects;
mod key;
pub mod outcome;
pub mod property;
pub mod region;
pub mod rules;
pub mod state;
pub mod step;
pub mod wal;
