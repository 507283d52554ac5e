//! Pulsar's waiting cursors (pull 24551). See `docs/protocols/pulsar.md`.

mod explain;
mod facts;
mod outcome;
mod reasons;
mod rules;
mod sequence;
mod spec;
mod state;
mod step;
mod stories;
mod telling;
#[cfg(test)]
mod tests;
mod wait;

pub use outcome::{Delivery, Outcome};
pub use rules::{Fix, Lock, Pulsar};
pub use state::{Check, ObjectId, Op, OpId, Phase, State};
pub use step::{CheckLine, ConsumerId, Step};
