//! Redpanda in sentences, charts and arrows.

mod explain;
mod facts;
mod plots;
mod reasons;
