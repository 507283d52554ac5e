//! The page. Only `web` touches the browser; the rest is plain data, and is tested natively.

pub mod scene;
pub mod stages;
