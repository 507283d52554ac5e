//! All that touches the browser outside yew's virtual DOM.

mod address;
pub mod animation;
pub mod attachment;
pub mod code_mirror;
mod double_click;
mod download;
pub mod effects;
pub mod evidence;
pub mod files;
pub mod focus;
pub mod host;
mod keys;
pub mod pictures;
pub mod plot;
mod storage;
pub mod store;
pub mod svg;
mod theme;
mod workers;
