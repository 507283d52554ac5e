//! vshard in sentences, charts and arrows.

mod explain;
mod facts;
mod reasons;
mod sentences;
