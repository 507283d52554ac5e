//! The high watermark of a Redpanda read replica (pull 9770). See `docs/protocols/redpanda.md`.

mod explain;
mod facts;
mod log;
mod manifest;
mod plots;
mod reasons;
mod replica;
mod rules;
mod spec;
mod step;
#[cfg(test)]
mod tests;

pub use log::{BatchKind, Log, Row, Segment};
pub use manifest::{Entry, Meaning, Version};
pub use replica::{Watermark, holder};
pub use rules::{Outcome, Redpanda, State};
pub use step::Step;
