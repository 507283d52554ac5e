//! The state machine.

pub mod fix;
mod key;
pub mod log;
pub mod manifest;
pub mod property;
pub mod replica;
pub mod rules;
pub mod state;
pub mod step;
#[cfg(test)]
mod tests;
