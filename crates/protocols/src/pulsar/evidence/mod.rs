//! Reads samples of a topic's internal statistics.

pub mod picture;

#[cfg(feature = "evidence")]
mod gather;
#[cfg(feature = "evidence")]
mod rules;
#[cfg(feature = "evidence")]
mod sample;
#[cfg(feature = "evidence")]
mod stall;

#[cfg(feature = "evidence")]
pub use {gather::Evidence, rules::judge};

pub const GUIDE: &str = include_str!("guide.toml");
