//! What the address holds after its `#`. See `docs/sharing.md`.

pub(crate) mod bookmark;
mod bulk;
mod error;
mod packing;
mod read;
pub(crate) mod route;
pub(crate) mod unwrap;
mod write;

pub use bookmark::{Bookmark, LessonSource};
pub use route::{Link, Mode, Route};
