//! The CommonMark of lessons and verdicts, as a small tree. What comes out is text, never HTML.

mod glossary;
mod markdown;
mod tree;

pub use markdown::parse;
pub use tree::{Block, Inline};
