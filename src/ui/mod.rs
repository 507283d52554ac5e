//! The page. Only `panels` and `web` need a browser; the rest is plain data, and is tested natively.

pub mod charts;
pub mod compare;
pub mod export;
pub mod job;
pub mod link;
pub mod prose;
pub mod scene;
pub mod sequence;
pub mod session;
pub mod stages;

#[cfg(target_arch = "wasm32")]
mod panels;
#[cfg(target_arch = "wasm32")]
pub mod web;
