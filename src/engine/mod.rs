//! Scenarios, runs and the search. Nothing here knows a protocol or a browser.

mod config;
pub mod document;
mod explain;
mod history;
mod key;
mod line;
mod moment;
mod problem;
mod protocol;
mod run;
pub mod scenario;
pub mod search;
mod set;
pub mod spec;
mod transcript;
pub mod words;

pub use config::{Bounds, Config};
pub use explain::{
    Alarm, Event, Explain, Mood, Named, Offer, Plot, Reason, Row, Rule, Series, Stroke, Tone, Track, Verdict,
};
pub use history::{Mark, Replay};
pub use key::Key;
pub use line::{Args, Line};
pub use moment::{Last, Moment, View};
pub use problem::Problem;
pub use protocol::{Catalog, Entry, Protocol, require};
pub use run::{Place, Run, Taken};
pub use scenario::Scenario;
pub use set::Set;
pub use spec::{Kind, Spec};

/// The newest version of the scenario, lesson, link and progress formats.
pub const FORMAT: u64 = 1;
/// The most text that a scenario, lesson or link may hold, in bytes.
pub const MAX_TEXT: usize = 1 << 20;
/// The most steps in a run, once `repeat` and `settle` are unrolled.
pub const MAX_STEPS: usize = 100_000;
