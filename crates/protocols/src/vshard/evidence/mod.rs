//! Reads console sessions on the masters, and the storages' logs.

pub mod picture;

#[cfg(feature = "evidence")]
mod bucket;
#[cfg(feature = "evidence")]
mod console;
#[cfg(feature = "evidence")]
mod gather;
#[cfg(feature = "evidence")]
mod log;
#[cfg(feature = "evidence")]
mod reply;
#[cfg(feature = "evidence")]
mod rules;

#[cfg(feature = "evidence")]
pub use {gather::Evidence, rules::judge};

pub const GUIDE: &str = include_str!("guide.toml");
