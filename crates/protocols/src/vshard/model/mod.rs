//! The state machine.

pub mod decision;
pub mod ids;
mod key;
pub mod outcome;
mod receiving;
pub mod record;
mod recovery;
mod rules;
pub mod setup;
pub mod state;
pub mod step;
pub mod strays;
mod transfer;
