//! Pulsar in sentences, charts and arrows.

mod explain;
mod facts;
mod reasons;
mod sequence;
mod telling;
