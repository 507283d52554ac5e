//! How far a learner has got, in the form that is stored, exported and imported.

pub(crate) mod record;
pub(crate) mod store;

pub use record::{Answer, Record};
pub use store::Progress;
