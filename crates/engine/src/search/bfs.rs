//! The search itself.
//!
//! It stores no queue of states: only a packed key for each, and the tree of steps that first reached them.
//! A state is rebuilt when its turn comes, by taking the steps in which its path differs from the last one's.
//! Neighbours in breadth-first order are close relatives, so that is a step or two.

use std::sync::Arc;

use super::budget::{Budget, Cost};
use super::chunks::Chunks;
use super::goal::{Goal, Search};
use super::report::{Breakdown, Finding, Report};
use super::visited::Visited;
use crate::error::ModelError;
use crate::key::Key;
use crate::protocol::Protocol;
use crate::set::{Properties, PropertyId, Verbs};
use crate::words;

/// A slice of work ends after this many bytes of states, since a step's cost goes with the size of its state.
const SLICE_BYTES: usize = 1 << 22;
/// A state is reckoned to be this many times the size of its key, beside its past.
const UNPACKED: usize = 8;
/// What a step is reckoned to add to a state. A key leaves out the past, so it does not show this.
const BYTES_PER_STEP: usize = 64;

/// Fills `steps` with the enabled ones, less those whose verb is in `spent`.
#[inline]
pub fn list_enabled<P: Protocol>(rules: &P, state: &P::State, spent: Verbs, steps: &mut Vec<P::Step>) {
    steps.clear();
    rules.candidates(
        state,
        #[inline(always)]
        |step| {
            if !spent.has(rules.verb(step)) && rules.check(state, step).is_ok() {
                steps.push(step);
            }
        },
    );
}

/// How a state was first reached. States are numbered in the order found, and the root is 0.
#[derive(Clone, Copy)]
struct Edge<Step> {
    parent: u32,
    step: Step,
}

/// A state on the path from the root to the one being expanded.
struct Visit<State> {
    node: usize,
    state: Box<State>,
    budget: Budget,
}

enum End {
    /// Every state was seen, or no question is left.
    Decided,
    Limit(String),
    Error(ModelError, usize),
}

pub struct Bfs<P: Protocol> {
    rules: Arc<P>,
    goal: Goal,
    /// By verb.
    costs: Vec<Cost>,
    at_rest: Properties,
    undecided: Properties,
    /// `(property, node)` for each violation found.
    found: Vec<(PropertyId, usize)>,
    end: Option<End>,
    visited: Visited,
    /// `edges[n - 1]` leads to node `n`.
    edges: Chunks<Edge<P::Step>>,
    root: P::State,
    /// What each state inherits from the run that led to the root.
    past_bytes: usize,
    path: Vec<Visit<P::State>>,
    /// The next node to expand, its depth, and the first node that is deeper.
    next: usize,
    depth: usize,
    level_end: usize,
    scratch: Box<P::State>,
    key: Key,
    steps: Vec<P::Step>,
}

impl<P: Protocol> Bfs<P> {
    /// `root` is the state after `position` steps.
    pub fn new(rules: Arc<P>, root: P::State, position: usize, goal: Goal) -> Bfs<P> {
        let (budget, costs) = Budget::new(&goal.bounds);
        let mut search = Bfs {
            rules,
            costs,
            at_rest: goal.bounds.spec().at_rest_properties(),
            undecided: goal.properties,
            goal,
            found: Vec::new(),
            end: None,
            visited: Visited::default(),
            edges: Chunks::new(),
            path: vec![Visit { node: 0, state: Box::new(root.clone()), budget }],
            scratch: Box::new(root.clone()),
            root,
            past_bytes: position * BYTES_PER_STEP,
            next: 0,
            depth: 0,
            level_end: 1,
            key: Key::default(),
            steps: Vec::new(),
        };
        search.record(&budget, Cost::default());
        search
    }

    #[inline(always)]
    fn edge(&self, node: usize) -> Edge<P::Step> {
        self.edges.get(node - 1).expect("every node but the root has an edge")
    }

    /// Adds the state in `scratch` and judges it. Returns false if it was seen before.
    #[inline(always)]
    fn record(&mut self, before: &Budget, cost: Cost) -> bool {
        if let Some(error) = self.rules.error(&self.scratch) {
            self.end = Some(End::Error(error, self.visited.len()));
            return true;
        }
        self.key.clear();
        before.key_after(cost, &mut self.key);
        self.rules.key(&self.scratch, &mut self.key);
        if !self.visited.insert(self.key.as_bytes()) {
            return false;
        }
        let broken = self.rules.violations(&self.scratch, self.at_rest).and(self.undecided);
        if !broken.is_empty() {
            self.note(broken);
        }
        true
    }

    #[cold]
    fn note(&mut self, broken: Properties) {
        self.found.extend(broken.iter().map(|property| (property, self.visited.len() - 1)));
        self.undecided = self.undecided.without(broken);
        if self.undecided.is_empty() || self.goal.first_only {
            self.end = Some(End::Decided);
        }
    }

    /// Moves on to the next depth. Its first node shares no usable state with the last path.
    fn start_level(&mut self) {
        self.depth += 1;
        self.level_end = self.visited.len();
        self.path.push(Visit { node: 0, state: Box::new(self.root.clone()), budget: self.path[0].budget });
        self.path.iter_mut().for_each(|visit| visit.node = 0);
        (*self.path[0].state).clone_from(&self.root);
    }

    /// Makes `path[depth]` hold the state of `node`.
    fn rebuild(&mut self, node: usize) {
        let (mut depth, mut ancestor) = (self.depth, node);
        while self.path[depth].node != ancestor {
            self.path[depth].node = ancestor;
            (depth, ancestor) = (depth - 1, self.edge(ancestor).parent as usize);
        }
        for depth in depth + 1..=self.depth {
            let node = self.path[depth].node;
            let edge = self.edge(node);
            let has_next_sibling = self.edges.get(node).is_some_and(|next| next.parent == edge.parent);
            let [parent, child] = &mut self.path[depth - 1..=depth] else { unreachable!("the range has two items") };
            // A last child can take over its parent's state, which this level will not need again.
            match has_next_sibling {
                true => (*child.state).clone_from(&parent.state),
                false => std::mem::swap(&mut child.state, &mut parent.state),
            }
            self.rules.apply(&mut child.state, edge.step);
            child.budget = parent.budget;
            child.budget.pay(self.costs[self.rules.verb(edge.step).0]);
        }
    }

    /// Tries every step from the next node. Returns the bytes of states made.
    fn expand(&mut self) -> usize {
        let parent = self.next;
        self.next += 1;
        self.rebuild(parent);
        let budget = self.path[self.depth].budget;
        list_enabled(&*self.rules, &self.path[self.depth].state, budget.spent, &mut self.steps);
        let mut work = 1;
        for index in 0..self.steps.len() {
            let step = self.steps[index];
            let state = &mut self.path[self.depth].state;
            match index + 1 < self.steps.len() {
                true => (*self.scratch).clone_from(state),
                false => std::mem::swap(&mut self.scratch, state),
            }
            self.rules.apply(&mut self.scratch, step);
            if self.record(&budget, self.costs[self.rules.verb(step).0]) {
                self.edges.push(Edge { parent: parent as u32, step });
                self.enforce_limits();
                if self.end.is_some() {
                    break;
                }
            }
            work += self.key.as_bytes().len() * UNPACKED + self.past_bytes;
        }
        work
    }

    #[inline(always)]
    fn enforce_limits(&mut self) {
        let limits = self.goal.limits;
        let path_bytes = self.path.len() * self.past_bytes;
        if self.visited.len() >= limits.states {
            self.stop_at(limits.states, "states");
        } else if (self.visited.bytes() + self.edges.bytes() + path_bytes) >> 20 >= limits.megabytes {
            self.stop_at(limits.megabytes, "MB of memory");
        }
    }

    #[cold]
    fn stop_at(&mut self, limit: usize, unit: &str) {
        self.end.get_or_insert(End::Limit(format!("{} {unit}", words::grouped(limit as u64))));
    }

    fn trace(&self, mut node: usize) -> Vec<String> {
        let mut steps = Vec::new();
        while node != 0 {
            let edge = self.edge(node);
            steps.push(self.rules.step_text(edge.step));
            node = edge.parent as usize;
        }
        steps.reverse();
        steps
    }
}

impl<P: Protocol> Search for Bfs<P> {
    fn advance(&mut self) -> bool {
        let mut work = 0;
        while self.end.is_none() && work < SLICE_BYTES {
            if self.next == self.visited.len() {
                self.end = Some(End::Decided);
                break;
            }
            if self.next == self.level_end {
                self.start_level();
            }
            work += self.expand();
        }
        self.end.is_none()
    }

    fn report(&self) -> Report {
        let complete = matches!(self.end, Some(End::Decided));
        let exhausted = complete && (!self.goal.first_only || self.found.is_empty());
        let finding = |property: PropertyId| {
            let trace = self.found.iter().find(|found| found.0 == property).map(|found| self.trace(found.1));
            let holds = if trace.is_some() { Some(false) } else { exhausted.then_some(true) };
            Finding { id: self.goal.bounds.spec()[property].id.clone(), holds, trace }
        };
        Report {
            states: self.visited.len() as u64,
            depth: self.depth as u64,
            complete,
            limit: if let Some(End::Limit(limit)) = &self.end { Some(limit.clone()) } else { None },
            error: match &self.end {
                Some(End::Error(error, node)) => {
                    Some(Breakdown { message: error.to_string(), trace: self.trace(*node) })
                }
                _ => None,
            },
            properties: self.goal.properties.iter().map(finding).collect(),
        }
    }
}
