//! Any protocol as a stateright model, for the cross-check and the benchmark.
//!
//! The peer gets every advantage that its interface allows: it fingerprints our packed key from a reused buffer,
//! so it merges the same states, and it judges all the properties in one call.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use faultscope::engine::search::list_enabled;
use faultscope::engine::{Bounds, Key, Protocol, Set};
use stateright::{Checker, Model, Property};

/// Calls a generic function with the type of the protocol that has this id.
macro_rules! with_protocol {
    ($id:expr, $function:ident($($argument:expr),*)) => {{
        use faultscope::protocols::{hbase, pulsar, redpanda, vshard};
        match $id {
            "hbase" => $function::<hbase::Hbase>($($argument),*),
            "redpanda" => $function::<redpanda::Redpanda>($($argument),*),
            "pulsar" => $function::<pulsar::Pulsar>($($argument),*),
            "vshard" => $function::<vshard::Vshard>($($argument),*),
            other => panic!("{other} needs a line in tests/peer/mod.rs"),
        }
    }};
}
pub(crate) use with_protocol;

/// A protocol that stateright's worker thread can be given.
pub trait Shareable: Protocol<State: Send + Sync, Step: Send> + Sync {}
impl<P: Protocol<State: Send + Sync, Step: Send> + Sync> Shareable for P {}

pub struct Peer<P: 'static> {
    rules: &'static P,
    bounds: Bounds,
    /// For each verb, the index of the bound that caps it.
    bound_of: Vec<Option<usize>>,
    /// For each bound, the verbs that it caps.
    verbs_of: Vec<Set>,
    properties: Set,
    at_rest: Set,
}

impl<P: Shareable> Peer<P> {
    /// Searches breadth first, on one thread, for a state that violates one of `properties`.
    pub fn search(rules: P, bounds: Bounds, properties: Set) -> impl Checker<Peer<P>> {
        let bound_of: Vec<_> = P::SPEC.verbs.iter().map(|verb| bounds.index(verb.bound?).ok()).collect();
        let verbs = |bound| (0..bound_of.len()).filter(|&verb| bound_of[verb] == Some(bound)).collect();
        let verbs_of = (0..P::SPEC.bounds.len()).map(verbs).collect();
        let (rules, at_rest) = (Box::leak(Box::new(rules)), P::SPEC.at_rest_properties());
        Peer { rules, bounds, bound_of, verbs_of, properties, at_rest }.checker().threads(1).spawn_bfs().join()
    }
}

impl<P: Shareable> Model for Peer<P> {
    type State = Node<P>;
    type Action = P::Step;

    fn init_states(&self) -> Vec<Node<P>> {
        let mut left = [0; 8];
        left[..self.bounds.caps.len()].copy_from_slice(&self.bounds.caps);
        vec![Node { rules: self.rules, state: self.rules.start(), left }]
    }

    fn actions(&self, node: &Node<P>, steps: &mut Vec<P::Step>) {
        let spent = self.verbs_of.iter().zip(node.left).filter(|(_, left)| *left == 0);
        list_enabled(self.rules, &node.state, spent.fold(Set::EMPTY, |all, (&verbs, _)| all.or(verbs)), steps);
    }

    fn next_state(&self, node: &Node<P>, step: P::Step) -> Option<Node<P>> {
        let mut next = node.clone();
        self.rules.apply(&mut next.state, step);
        if let Some(bound) = self.bound_of[P::verb(step)] {
            next.left[bound] -= 1;
        }
        Some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("holds", |peer: &Self, node: &Node<P>| {
            peer.rules.violations(&node.state, peer.at_rest).and(peer.properties).is_empty()
        })]
    }
}

pub struct Node<P: Protocol> {
    rules: &'static P,
    state: P::State,
    /// What is left of each bound.
    left: [u8; 8],
}

impl<P: Protocol> Node<P> {
    fn with_key<T>(&self, read: impl FnOnce(&[u8]) -> T) -> T {
        thread_local!(static KEY: RefCell<Key> = RefCell::default());
        KEY.with_borrow_mut(|key| {
            key.clear();
            key.bytes(self.left);
            self.rules.key(&self.state, key);
            read(key.as_bytes())
        })
    }
}

impl<P: Protocol> Clone for Node<P> {
    fn clone(&self) -> Self {
        Node { rules: self.rules, state: self.state.clone(), left: self.left }
    }
}

impl<P: Protocol> Hash for Node<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.with_key(|key| hasher.write(key));
    }
}

impl<P: Protocol> PartialEq for Node<P> {
    fn eq(&self, other: &Self) -> bool {
        let own = self.with_key(<[u8]>::to_vec);
        other.with_key(|key| key == own)
    }
}
