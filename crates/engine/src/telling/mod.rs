//! The data in which a protocol tells what it did. Any view, transcript or export can show it.
//!
//! Sentences may hold `code spans` in backticks.

pub(crate) mod board;
pub(crate) mod chart;
pub(crate) mod event;
pub(crate) mod named;
pub(crate) mod offer;
pub(crate) mod reason;
pub(crate) mod tone;

pub use board::{Board, Card, Cell, Field, Lasso, Message, Room, Value};
pub use chart::{Plot, Rule, Series, Stroke, Track};
pub use event::{Event, Flight};
pub use named::Named;
pub use offer::Offer;
pub use reason::{Alarm, Reason, Row};
pub use tone::{Status, Tone};
