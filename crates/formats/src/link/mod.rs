//! What the address holds after its `#`. See `docs/sharing.md`.

mod bookmark;
mod error;
mod packing;
mod read;
pub(crate) mod route;
mod unwrap;
mod write;

pub use bookmark::{Bookmark, LessonSource};
pub use route::{Link, Mode, Route};
pub(crate) use unwrap::holds_link;
