//! Reads rpk's tables of partitions, and manifests.

pub mod picture;

#[cfg(feature = "evidence")]
mod gather;
#[cfg(feature = "evidence")]
mod history;
#[cfg(feature = "evidence")]
mod manifest;
#[cfg(feature = "evidence")]
mod rules;
#[cfg(feature = "evidence")]
mod table;

#[cfg(feature = "evidence")]
pub use {gather::Evidence, rules::judge};

pub const GUIDE: &str = include_str!("guide.toml");
