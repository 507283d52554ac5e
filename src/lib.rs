//! The code behind the `faultscope` command and the `<fault-scope>` element.
//!
//! This library is internal and may change in any release. See `docs/architecture.md`.
#![doc(hidden)]

pub mod engine;
pub mod lessons;
pub mod protocols;
pub mod ui;
