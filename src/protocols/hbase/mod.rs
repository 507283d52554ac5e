//! HBase serial replication (HBASE-29499). See `docs/protocols/hbase.md`.

mod backlog;
mod calculator;
mod checker;
mod effects;
mod explain;
mod facts;
mod key;
mod offers;
mod reasons;
mod rules;
mod spec;
mod state;
mod step;

pub use backlog::{Backlog, Blocked};
pub use checker::Hold;
pub use rules::{Hbase, Outcome};
pub use state::{Entry, EntryKind, Fate, Phase, Queue, Region, State};
pub use step::{QueueId, RegionId, ServerId, Step};
