//! The state machine.

pub mod backlog;
pub mod checker;
pub mod effects;
pub mod key;
pub mod rules;
pub mod state;
pub mod step;

pub use backlog::{Backlog, Blocked};
pub use checker::Hold;
pub use rules::{Hbase, Outcome};
pub use state::{Entry, EntryKind, Fate, Phase, Queue, Region, State};
pub use step::{QueueId, RegionId, ServerId, Step};
