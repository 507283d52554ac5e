//! Something to run, and what building it needs.

use std::sync::Arc;

use super::layout::{Layout, Node};
use super::machine::{Flow, Machine, Stop};
use crate::diagnostic::Span;
use crate::program::types::Cell;

/// The commonest operands need no call.
pub enum Code {
    Constant(Cell),
    Cell(usize),
    /// Whether a cell holds a value, or whether it does not.
    Test {
        cell: usize,
        value: Cell,
        equal: bool,
    },
    Closure(Box<dyn Fn(&mut Machine) -> Flow + Send + Sync>),
}

impl Code {
    pub fn new(closure: impl Fn(&mut Machine) -> Flow + Send + Sync + 'static) -> Code {
        Code::Closure(Box::new(closure))
    }

    #[inline(always)]
    pub fn run(&self, machine: &mut Machine) -> Flow {
        match self {
            Code::Constant(value) => Ok(*value),
            Code::Cell(cell) => Ok(machine.memory[*cell]),
            Code::Test { cell, value, equal } => Ok(((machine.memory[*cell] == *value) == *equal).into()),
            Code::Closure(closure) => closure(machine),
        }
    }

    #[inline(always)]
    pub fn holds(&self, machine: &mut Machine) -> Result<bool, Stop> {
        Ok(self.run(machine)? != 0)
    }

    #[inline(always)]
    pub fn address(&self, machine: &mut Machine) -> Result<usize, Stop> {
        Ok(self.run(machine)? as usize)
    }
}

/// A body, built for one node.
pub struct Routine {
    pub code: Code,
    pub cost: u32,
    pub span: Span,
}

impl Routine {
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine) -> Flow {
        machine.burn(self.cost, self.span)?;
        match self.code.run(machine) {
            Err(Stop::Returned) => Ok(machine.returned),
            flow => flow,
        }
    }
}

/// Builds code for one node, so that the addresses of its variables are constants.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub layout: &'a Arc<Layout>,
    /// For each function, a routine for each node of its group.
    pub functions: &'a [Arc<[Routine]>],
    pub node: Option<&'a Node>,
    pub narrates: bool,
}

impl<'a> Builder<'a> {
    pub fn local(&self, slot: usize) -> usize {
        self.layout.cells + slot
    }

    pub fn own(&self) -> &'a Node {
        self.node.expect("the checker keeps `self` and `send` inside nodes")
    }
}
