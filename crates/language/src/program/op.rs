//! What a body does, as a tree of operations on one row of cells. Each yields a cell, which may be an address.

use std::sync::Arc;

use super::types::{Cell, GroupId, List, Type};
use crate::diagnostic::Span;
use crate::syntax::ast::{Arithmetic, Comparison};

#[derive(Clone, Debug)]
pub enum Op {
    Constant(Cell),
    Setting(usize),
    Fix(usize),
    Population(GroupId),
    /// The running node's index in its group.
    This,

    /// The address of a cell of the running node.
    Own(usize),
    /// The address of a cell of a group's first node.
    Member(GroupId, usize),
    /// The address of a cell that is no part of the state.
    Local(usize),
    Offset(Box<Op>, usize),
    /// `base + index * width`.
    Element {
        base: Box<Op>,
        index: Box<Op>,
        width: usize,
    },
    /// Turns a position from 1 into an index from 0, if it is no more than `length`.
    Position {
        position: Box<Op>,
        length: Box<Op>,
        span: Span,
    },

    Load(Box<Op>),
    Store {
        to: Box<Op>,
        value: Box<Op>,
    },
    Copy {
        to: Box<Op>,
        from: Box<Op>,
        width: usize,
    },
    Clear {
        local: usize,
        width: usize,
    },

    Not(Box<Op>),
    And(Box<Op>, Box<Op>),
    Or(Box<Op>, Box<Op>),
    Compare(Comparison, Box<Op>, Box<Op>),
    /// Whether the cells at two addresses are equal.
    Same {
        left: Box<Op>,
        right: Box<Op>,
        width: usize,
    },
    Among(Box<Op>, Arc<[Cell]>),
    Arithmetic {
        operator: Arithmetic,
        left: Box<Op>,
        right: Box<Op>,
        span: Span,
    },
    /// The value, which must not be `none`.
    Present {
        value: Box<Op>,
        scalar: bool,
        span: Span,
    },
    /// The value, which must be `none` or one of the variants.
    Narrow {
        value: Box<Op>,
        variants: Arc<[Cell]>,
        span: Span,
    },
    /// `item` is the local that holds the argument, or takes the result.
    List {
        method: Method,
        list: Box<Op>,
        item: usize,
        ty: Arc<List>,
        span: Span,
    },

    /// Yields what the last one does.
    Sequence(Vec<Op>),
    If {
        condition: Box<Op>,
        then: Box<Op>,
        otherwise: Box<Op>,
    },
    Loop(Box<Loop>),
    /// The arguments are already in the function's parameters.
    Call {
        function: usize,
        receiver: Box<Op>,
        span: Span,
    },
    Return(Box<Op>),
    Require {
        condition: Box<Op>,
        reason: Option<Template>,
        span: Span,
    },
    Send {
        message: usize,
        payload: usize,
        group: GroupId,
        to: Box<Op>,
        span: Span,
    },

    // The rest matter only when a step is told.
    Say(Template),
    /// A value to show beside the condition that reads it.
    Watch {
        value: Box<Op>,
        ty: Type,
        span: Span,
    },
    /// The condition of an `if`.
    Decide {
        condition: Box<Op>,
        span: Span,
    },
    /// A node whose variable or function is used with no message.
    Reach {
        node: Box<Op>,
        group: GroupId,
        member: Span,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// At the end, or at its place in a set.
    Insert,
    Remove,
    /// A queue's first item, or a log's last.
    Pop,
    First,
    Last,
    Contains,
    Sorted,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub fold: Fold,
    pub source: Source,
    /// The local that holds each item in turn.
    pub item: usize,
    pub filter: Option<Op>,
    pub body: Op,
    /// The fuel for one round.
    pub cost: u32,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Fold {
    #[strum(disabled)]
    Each,
    Any,
    All,
    Count,
    Sum,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// Both ends are included.
    Range(Op, Op),
    Nodes {
        group: GroupId,
        skip_self: bool,
    },
    Items {
        list: Op,
        ty: Arc<List>,
    },
}

pub type Template = Vec<Piece>;

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Value(Op, Type),
}

impl Op {
    pub const NOTHING: Op = Op::Constant(0);

    pub fn load(self) -> Op {
        Op::Load(Box::new(self))
    }

    pub fn offset(self, cells: usize) -> Op {
        Op::Offset(Box::new(self), cells)
    }

    pub fn element(self, index: Op, width: usize) -> Op {
        Op::Element { base: Box::new(self), index: Box::new(index), width }
    }

    pub fn negated(self) -> Op {
        Op::Not(Box::new(self))
    }

    pub fn compare(self, comparison: Comparison, other: Op) -> Op {
        Op::Compare(comparison, Box::new(self), Box::new(other))
    }

    pub fn choose(self, then: Op, otherwise: Op) -> Op {
        Op::If { condition: Box::new(self), then: Box::new(then), otherwise: Box::new(otherwise) }
    }

    /// The value of type `ty` at this address.
    pub fn read(self, ty: &Type) -> Op {
        if ty.is_scalar() { self.load() } else { self }
    }

    /// Puts a value of type `ty` at this address.
    pub fn write(self, value: Op, ty: &Type) -> Op {
        let (to, value) = (Box::new(self), Box::new(value));
        if ty.is_scalar() { Op::Store { to, value } } else { Op::Copy { to, from: value, width: ty.width() } }
    }
}
