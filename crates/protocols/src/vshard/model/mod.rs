//! The state machine.

mod key;
pub mod receiving;
pub mod recovery;
pub mod rules;
pub mod state;
pub mod step;
pub mod strays;

pub use receiving::{Receipt, Rejection};
pub use recovery::{Ground, Ruling};
pub use rules::{Fix, Outcome, Property, Refusal, Vshard};
pub use state::{Decision, Generation, Message, Record, Rows, State, Status, Storage};
pub use step::{MessageId, Part, ReplicasetId, RowId, Step};
