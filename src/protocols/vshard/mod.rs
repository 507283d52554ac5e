//! Bucket transfer and recovery in Tarantool's vshard (issue 214). See `docs/protocols/vshard.md`.

mod explain;
mod facts;
mod reasons;
mod receiving;
mod recovery;
mod rules;
mod sentences;
mod spec;
mod state;
mod step;
mod stories;
mod strays;

pub use receiving::{Receipt, Rejection};
pub use recovery::{Ground, Ruling};
pub use rules::{Fix, Outcome, Property, Refusal, Vshard};
pub use state::{Decision, Generation, Message, Record, Rows, State, Status, Storage};
pub use step::{MessageId, Part, ReplicasetId, RowId, Step};
