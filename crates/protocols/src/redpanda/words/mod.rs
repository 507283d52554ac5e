//! Redpanda in sentences, charts and arrows.

mod events;
mod explain;
mod facts;
mod plots;
mod reasons;
mod remarks;
mod steps;
mod verdicts;
