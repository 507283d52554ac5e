//! The state machine.

mod key;
pub mod outcome;
pub mod rules;
pub mod state;
pub mod step;
#[cfg(test)]
mod tests;
pub mod wait;

pub use outcome::{Delivery, Outcome};
pub use rules::{Fix, Lock, Pulsar};
pub use state::{Check, ObjectId, Op, OpId, Phase, State};
pub use step::{CheckLine, ConsumerId, Step};
