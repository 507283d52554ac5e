//! Reads the checker's log, a scan of `hbase:meta` and pushed ids.

pub mod picture;

#[cfg(feature = "evidence")]
mod gather;
#[cfg(feature = "evidence")]
mod log;
#[cfg(feature = "evidence")]
mod pushed;
#[cfg(feature = "evidence")]
mod region;
#[cfg(feature = "evidence")]
mod rules;
#[cfg(feature = "evidence")]
mod scan;
#[cfg(feature = "evidence")]
mod typed;
#[cfg(feature = "evidence")]
mod wait;

#[cfg(feature = "evidence")]
pub use {gather::Evidence, rules::judge};

pub const GUIDE: &str = include_str!("guide.toml");
