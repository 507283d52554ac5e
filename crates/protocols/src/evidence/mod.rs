//! What the four systems' readers share. [`crate::diagnosis`] puts them together.

#[cfg(feature = "evidence")]
pub mod advice;
pub mod finding;
#[cfg(feature = "evidence")]
pub mod gather;
#[cfg(feature = "evidence")]
pub mod json;
#[cfg(feature = "evidence")]
pub mod line;
pub mod sheet;
#[cfg(feature = "evidence")]
pub mod topics;
