//! HBase in sentences, charts and arrows.

mod events;
mod explain;
mod facts;
pub(super) mod offers;
mod reasons;
mod remarks;
pub(super) mod steps;
mod verdicts;
pub(super) mod worked;
