//! The page. Only `panels` and `web` need a browser; the rest is plain data, and is tested natively.

pub mod charts;
pub mod compare;
pub mod export;
pub mod job;
pub mod link;
mod packing;
pub mod prose;
pub mod scene;
pub mod sequence;
pub mod session;
pub mod stages;

#[cfg(all(target_arch = "wasm32", feature = "web"))]
mod panels;
#[cfg(all(target_arch = "wasm32", feature = "web"))]
pub mod web;
