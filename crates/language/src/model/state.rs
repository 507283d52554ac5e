//! States, steps and refusals.

use std::sync::OnceLock;

use faultscope_engine::{Properties, clone_in_place};

use crate::eval::layout::NodeId;
use crate::eval::machine::{Envelope, Failure, Payload};
use crate::program::declarations::Meaning;
use crate::program::types::Cell;

#[derive(Default)]
pub struct State {
    pub cells: Vec<Cell>,
    /// Sorted; on an ordered network, only by sender and receiver, with the oldest first.
    pub flight: Vec<Envelope>,
    pub failure: Option<Failure>,
    pub memo: Memo,
}

clone_in_place!(State { cells, flight, failure, memo });

/// Answers that the engine asks of one state several times. A copy starts with none.
#[derive(Default)]
pub struct Memo {
    pub holding: OnceLock<Result<Properties, Failure>>,
    pub next: OnceLock<Option<Step>>,
}

impl Clone for Memo {
    #[inline]
    fn clone(&self) -> Memo {
        Memo::default()
    }
}

impl State {
    pub fn post(&mut self, envelope: Envelope, ordered: bool) {
        let place = if ordered {
            self.flight.partition_point(|other| (other.from, other.to) <= (envelope.from, envelope.to))
        } else {
            self.flight.partition_point(|other| *other <= envelope)
        };
        self.flight.insert(place, envelope);
    }

    pub fn position(&self, envelope: &Envelope) -> Option<usize> {
        self.flight.iter().position(|other| other == envelope)
    }

    pub fn copies(&self, envelope: &Envelope) -> usize {
        self.flight.iter().filter(|other| *other == envelope).count()
    }

    /// The message before this one between the same two nodes.
    pub fn ahead_of(&self, index: usize) -> Option<&Envelope> {
        let Envelope { from, to, .. } = self.flight[index];
        self.flight[..index].last().filter(|other| (other.from, other.to) == (from, to))
    }
}

/// A message is named by its content, so that a run survives a fix flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Act { action: u8, node: NodeId, arguments: Payload },
    Deliver(Envelope),
    Drop(Envelope),
    Duplicate(Envelope),
    Crash(NodeId),
    Restart(NodeId),
}

impl Step {
    pub fn meaning(&self) -> Meaning {
        match self {
            Step::Act { action, .. } => Meaning::Action(*action),
            Step::Deliver(_) => Meaning::Deliver,
            Step::Drop(_) => Meaning::Drop,
            Step::Duplicate(_) => Meaning::Duplicate,
            Step::Crash(_) => Meaning::Crash,
            Step::Restart(_) => Meaning::Restart,
        }
    }

    /// The node that it happens to.
    pub fn node(&self) -> NodeId {
        match self {
            Step::Act { node, .. } | Step::Crash(node) | Step::Restart(node) => *node,
            Step::Deliver(envelope) | Step::Drop(envelope) | Step::Duplicate(envelope) => envelope.to,
        }
    }

    pub fn envelope(&self) -> Option<&Envelope> {
        match self {
            Step::Deliver(envelope) | Step::Drop(envelope) | Step::Duplicate(envelope) => Some(envelope),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Down,
    Up,
    NotInFlight,
    /// On an ordered network, another message comes first.
    Behind,
    Required,
    /// A system step that would change nothing.
    Idle,
}

/// The state before a step, from which the step is run again to tell it. A search keeps none.
#[derive(Default)]
pub struct Outcome {
    pub before: State,
}
