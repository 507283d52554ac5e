use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::history::History;
use super::{Args, Config, Explain, Key, Replay, Set, Spec, words};

/// A deterministic state machine. A value of the type is its rules under one config and set of fixes.
///
/// `check`, `apply`, `next_system_step` and `failing` run for every step of a run, so their cost
/// must not grow with its length.
pub trait Protocol: Sized + 'static {
    /// The search overwrites states with `clone_from`; see [`clone_in_place!`](crate::clone_in_place).
    type State: Clone;
    /// Displays as the text that `parse` reads.
    type Step: Copy + Eq + Hash + Debug + Display;
    /// What a step decided and did, for the page to tell. No text and no allocation.
    type Outcome;
    /// Why a step cannot happen now.
    type Refusal;

    const SPEC: &'static Spec;

    /// `fixes` holds only those whose prerequisites are on.
    fn new(config: &Config, fixes: Set) -> Self;

    fn start(&self) -> Self::State;

    /// `verb` is the name of one of the spec's verbs.
    fn parse(&self, verb: &str, args: &mut Args) -> Result<Self::Step, String>;

    /// The step's index in the spec's verbs.
    fn verb(step: Self::Step) -> usize;

    /// Offers each step that a search should try, in a fixed order. The caller drops those that `check` refuses.
    fn candidates(&self, state: &Self::State, offer: impl FnMut(Self::Step));

    fn check(&self, state: &Self::State, step: Self::Step) -> Result<(), Self::Refusal>;

    /// Takes a step that `check` allows.
    fn apply(&self, state: &mut Self::State, step: Self::Step) -> Self::Outcome;

    /// The first enabled system step, in settle order.
    fn next_system_step(&self, state: &Self::State) -> Option<Self::Step>;

    /// The properties whose condition is false, whether or not the state is at rest.
    fn failing(&self, state: &Self::State) -> Set;

    /// Packs all that decides the state's future and its properties, and as little else as it can.
    fn key(&self, state: &Self::State, key: &mut Key);

    /// The failing properties, less those in `at_rest` while the system can still move.
    #[inline]
    fn violations(&self, state: &Self::State, at_rest: Set) -> Set {
        let failing = self.failing(state);
        let moving = !failing.and(at_rest).is_empty() && self.next_system_step(state).is_some();
        if moving { failing.without(at_rest) } else { failing }
    }
}

/// One condition of [`Protocol::check`].
#[inline]
pub fn require<Refusal>(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

/// Implements `Clone` for a struct so that `clone_from` reuses each field's buffer, which the derive does not.
#[macro_export]
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),+ $(,)? }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}

/// A protocol with its types erased.
#[derive(Clone, Copy)]
pub struct Entry {
    pub spec: &'static Spec,
    start: fn(&Config, Set) -> Box<dyn Replay>,
}

impl Entry {
    pub const fn of<P: Explain>() -> Entry {
        Entry { spec: P::SPEC, start: |config, fixes| Box::new(History::new(P::new(config, fixes))) }
    }

    /// An empty history under this config and these fixes.
    pub fn replay(&self, config: &Config, fixes: Set) -> Box<dyn Replay> {
        (self.start)(config, self.spec.effective(fixes))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        self.spec == other.spec
    }
}

/// The protocols that a scenario may name.
#[derive(Clone, Copy)]
pub struct Catalog(pub &'static [Entry]);

impl Catalog {
    pub fn find(self, id: &str) -> Result<Entry, String> {
        words::find("protocol", id, &self.ids()).map(|index| self.0[index])
    }

    pub fn ids(self) -> Vec<&'static str> {
        self.0.iter().map(|entry| entry.spec.id).collect()
    }
}
