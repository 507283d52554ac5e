//! HBase in sentences, charts and arrows.

mod explain;
mod facts;
mod offers;
mod reasons;
