//! A run as text for other tools. A user's text stays text in each.

mod ending;
mod escape;
mod markdown;
mod mermaid;
mod snippets;

pub use ending::{Ending, Judgement};
pub use markdown::{markdown, pull_request};
pub use mermaid::mermaid;
pub use snippets::{element_snippet, iframe_snippet, lesson_snippet};
