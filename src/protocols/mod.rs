//! The protocols: pure state machines, and the words that tell what they do.

pub mod hbase;
pub mod pulsar;
pub mod redpanda;
pub mod vshard;

use crate::engine::{Catalog, Entry};

pub const CATALOG: Catalog = Catalog(&[
    Entry::of::<hbase::Hbase>(),
    Entry::of::<redpanda::Redpanda>(),
    Entry::of::<pulsar::Pulsar>(),
    Entry::of::<vshard::Vshard>(),
]);
