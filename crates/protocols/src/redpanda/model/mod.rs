//! The state machine.

mod key;
pub mod log;
pub mod manifest;
pub mod replica;
pub mod rules;
pub mod spec;
pub mod state;
pub mod step;
#[cfg(test)]
mod tests;

pub use log::{BatchKind, Log, Row, Segment};
pub use manifest::{Entry, Meaning, Version};
pub use replica::{Watermark, holder};
pub use rules::{Outcome, Redpanda};
pub use state::State;
pub use step::Step;
