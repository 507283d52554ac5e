//! Paste what production printed, and learn whether it shows one of the bugs. See `docs/diagnose.md`.
//!
//! A `Reader` makes a [`Diagnosis`], and needs the feature `evidence`. A diagnosis is plain data: showing it,
//! drawing it and the [`Guide`] to what to paste need no feature.

mod answer;
mod export;
#[cfg(feature = "evidence")]
mod reader;
mod system;

pub use answer::{Diagnosis, Picture};
#[cfg(feature = "evidence")]
pub use reader::{ReadError, Reader, diagnose};
pub use system::{Command, Guide, System};

pub use crate::evidence::finding::{
    Affected, Finding, History, MoveKind, NextMove, Outcome, Place, Quote, Related, Source, Value,
};
