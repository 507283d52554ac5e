//! A model that has passed the type checker. It does not yet depend on a config or on fixes.

pub mod declarations;
pub mod op;
pub mod types;
