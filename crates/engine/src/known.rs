//! A protocol's known findings, and how one is recognised in a run.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use serde::Deserialize;

use crate::explain::Explain;
use crate::moment::Moment;
use crate::replay::Replay;
use crate::set::PropertyId;
use crate::spec::editorial::{Basis, Source};

/// A way to break a protocol that has been seen before.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownFinding {
    pub title: String,
    /// What happens. It is true of every run in which the finding is recognised.
    pub sentence: String,
    pub source: Source,
    pub basis: Basis,
    /// The release of the real system on which it was replayed.
    pub replayed_on: Option<String>,
}

impl KnownFinding {
    /// What it rests on, in a few words.
    pub fn grounds(&self) -> String {
        self.basis.in_words(self.replayed_on.as_deref())
    }
}

/// Watches what the steps of a run do, and then says which known findings it saw.
pub trait Witness: Default + 'static {
    type Rules: Explain;
    type Finding: Eq + Hash + Send + Sync;

    /// Is shown the moment after each step, in order.
    fn watch(&mut self, _moment: &Moment<Self::Rules>) {}

    /// Why a property fails at the end of the run, causes first.
    fn testify(&self, end: &Moment<Self::Rules>, property: PropertyId) -> Vec<Self::Finding>;
}

pub type Recogniser = dyn Fn(&dyn Replay, PropertyId) -> Vec<KnownFinding> + Send + Sync;

pub fn recogniser<W: Witness>(findings: HashMap<W::Finding, KnownFinding>) -> Arc<Recogniser> {
    const OWN_RUNS: &str = "a model is asked about its own runs";
    Arc::new(move |replay, property| {
        let mut witness = W::default();
        replay.walk(0, replay.length(), &mut |view| witness.watch(view.downcast().expect(OWN_RUNS)));
        let end = replay.view(replay.length());
        let seen = witness.testify(end.downcast().expect(OWN_RUNS), property);
        seen.iter().map(|finding| findings[finding].clone()).collect()
    })
}
