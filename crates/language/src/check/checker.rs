//! What the checker knows as it goes. The rules are in the files beside this one.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Mistake, Span};
use crate::limits;
use crate::program::declarations::{Group, Program};
use crate::program::op::{Op, Source};
use crate::program::types::{Cell, Field, GroupId, Type};
use crate::spelling::nearest_or_all;
use crate::syntax::ast::{File, Name};

/// The error is already among the checker's mistakes.
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

pub struct Typed {
    pub op: Op,
    pub ty: Type,
}

/// What may stand after `to`.
pub enum Plurality {
    One(Op),
    Many(Source),
}

pub struct Checker<'a> {
    pub file: &'a File,
    pub program: Program,
    pub mistakes: Vec<Mistake>,
    /// Names whose declaration has an error. Their uses add no more.
    pub broken: HashSet<String>,
    pub types: HashMap<&'a str, Type>,
    pub variants: HashMap<&'a str, Cell>,
    pub functions: HashMap<(Option<GroupId>, &'a str), Progress>,
    pub frame: Frame,
    pub depth: usize,
    pub is_over_limit: bool,
}

#[derive(Clone)]
pub enum Progress {
    Begun,
    Failed,
    Done(Callee),
}

/// What a call must know of a function.
#[derive(Clone)]
pub struct Callee {
    pub index: usize,
    /// Each offset is a local.
    pub parameters: Vec<Field>,
    pub result: Type,
    pub changes: bool,
    pub refuses: bool,
    pub depth: usize,
}

/// The body being checked.
#[derive(Default)]
pub struct Frame {
    pub group: Option<GroupId>,
    pub locals: Vec<Local>,
    /// What this is, if it may only read.
    pub reads_only: Option<&'static str>,
    /// A variable's first value cannot read the state.
    pub is_initializer: bool,
    pub result: Option<Type>,
    pub changes: bool,
    pub refusals: usize,
    /// How many operations so far would be affected by the order of a loop around them.
    pub ordered_effects: usize,
    pub calls: usize,
    pub cost: u32,
    pub deepest: usize,
}

pub struct Local {
    pub name: String,
    pub ty: Type,
    pub slot: usize,
    pub assignable: bool,
}

impl<'a> Checker<'a> {
    pub fn new(source: &str, file: &'a File) -> Checker<'a> {
        Checker {
            file,
            program: Program { source: source.to_owned(), ..Program::default() },
            mistakes: Vec::new(),
            broken: HashSet::new(),
            types: HashMap::new(),
            variants: HashMap::new(),
            functions: HashMap::new(),
            frame: Frame::default(),
            depth: 0,
            is_over_limit: false,
        }
    }

    pub fn report(&mut self, span: Span, cause: impl Into<String>, cure: impl Into<String>) -> Reported {
        self.mistakes.push(Mistake::new(span, cause, cure));
        Reported
    }

    /// Whether an error about this name would tell nothing new, or never be shown.
    pub fn is_excused(&self, name: &str) -> bool {
        self.broken.contains(name) || self.mistakes.len() >= limits::ERRORS_SOUGHT
    }

    pub fn unknown(&mut self, what: &str, name: &Name, known: &[impl AsRef<str>]) -> Reported {
        if self.is_excused(&name.text) {
            return Reported;
        }
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        self.report(name.span, format!("there is no {what} `{}`", name.text), nearest_or_all(&name.text, &known))
    }

    /// The index of `name` among `known`.
    pub fn find(&mut self, what: &str, name: &Name, known: &[impl AsRef<str>]) -> Checked<usize> {
        known.iter().position(|other| other.as_ref() == name.text).ok_or_else(|| self.unknown(what, name, known))
    }

    /// The value, or else a note that `name` has no meaning.
    pub fn declared<T>(&mut self, name: &Name, value: Checked<T>) -> Option<T> {
        if value.is_err() {
            self.broken.insert(name.text.clone());
        }
        value.ok()
    }

    /// Letter case does not count, since it does not in a written step.
    pub fn distinct<'n>(&mut self, names: impl IntoIterator<Item = &'n Name>) {
        let mut seen = HashMap::new();
        for name in names {
            if let Some(other) = seen.insert(name.text.to_ascii_lowercase(), name.span)
                && self.mistakes.len() < limits::ERRORS_SOUGHT
            {
                let (first, second) =
                    if other.start < name.span.start { (other, name.span) } else { (name.span, other) };
                let cause = format!("`{}` is already declared on line {}", name.text, first.line(&self.program.source));
                self.report(second, cause, "give one of them another name");
            }
        }
    }

    pub fn over_limit(&mut self, span: Span, limit: usize, what: &str, cure: &str) -> Reported {
        self.is_over_limit = true;
        let limit = faultscope_engine::words::grouped(limit as u64);
        self.report(span, format!("this passes the limit of {limit} {what}"), cure)
    }

    pub fn at_most(&mut self, limit: usize, what: &str, spans: impl IntoIterator<Item = Span>) {
        if let Some(span) = spans.into_iter().nth(limit) {
            self.over_limit(span, limit, what, "remove some, or split the model in two");
        }
    }

    pub fn charge(&mut self, cells: usize) {
        self.frame.cost = self.frame.cost.saturating_add(1 + cells as u32 / 4);
    }

    /// Counts the body just checked towards the size of the model's code.
    pub fn count_code(&mut self, span: Span) {
        let copies = self.frame.group.map_or(1, |group| self.group(group).most);
        let before = self.program.code_size;
        self.program.code_size += u64::from(self.frame.cost) * copies as u64;
        if before <= limits::CODE && self.program.code_size > limits::CODE {
            self.over_limit(
                span,
                limits::CODE as usize,
                "operations in the rules of all nodes",
                "use fewer nodes or smaller collections",
            );
        }
    }

    /// Room for a value outside the state. Nothing recurses, so each has a place of its own for good.
    pub fn allocate(&mut self, cells: usize, span: Span) -> Checked<usize> {
        let slot = self.program.local_cells;
        if slot + cells > limits::LOCAL_CELLS {
            return Err(self.over_limit(span, limits::LOCAL_CELLS, "working values", "use smaller collections"));
        }
        self.program.local_cells += cells;
        self.charge(cells);
        Ok(slot)
    }

    /// Stores a value in a new local. Returns the local, and what stores it.
    pub fn spill(&mut self, value: Op, ty: &Type, span: Span) -> Checked<(usize, Op)> {
        let slot = self.allocate(ty.width(), span)?;
        Ok((slot, Op::Local(slot).write(value, ty)))
    }

    pub fn bind(&mut self, name: &Name, ty: Type, slot: usize, assignable: bool) {
        self.frame.locals.push(Local { name: name.text.clone(), ty, slot, assignable });
    }

    /// Checks something with names of its own.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.locals.len();
        let result = check(self);
        self.frame.locals.truncate(outer);
        result
    }

    pub fn nested<T>(&mut self, span: Span, levels: usize, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth + levels > limits::NESTING_WITH_CALLS {
            return Err(self.over_limit(
                span,
                limits::NESTING_WITH_CALLS,
                "levels of nesting, through calls",
                "call fewer functions in a chain",
            ));
        }
        self.depth += levels;
        self.frame.deepest = self.frame.deepest.max(self.depth);
        let result = check(self);
        self.depth -= levels;
        result
    }

    pub fn reading_only<T>(&mut self, what: &'static str, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.reads_only.replace(what);
        let result = check(self);
        self.frame.reads_only = outer;
        result
    }

    /// Notes something that does more than read.
    pub fn effect(&mut self, span: Span) -> Checked<()> {
        self.frame.ordered_effects += 1;
        match self.frame.reads_only {
            Some(what) => Err(self.report(span, format!("{what} can only read"), "do this in a statement of a step")),
            None => Ok(()),
        }
    }

    /// Notes a rule that depends on the numbers of the nodes in a value of this type.
    pub fn tell_apart(&mut self, ty: &Type) {
        for group in ty.groups() {
            self.program.groups[group.0].interchangeable = false;
        }
    }

    pub fn group(&self, group: GroupId) -> &Group {
        self.program.group(group)
    }

    pub fn group_named(&self, name: &str) -> Option<GroupId> {
        self.program.groups.iter().position(|group| group.name == name).map(GroupId)
    }

    pub fn find_group(&mut self, name: &Name) -> Checked<GroupId> {
        let known: Vec<String> = self.program.groups.iter().map(|group| group.name.clone()).collect();
        self.find("node", name, &known).map(GroupId)
    }

    pub fn own_group(&mut self, span: Span) -> Checked<GroupId> {
        let cure = "name a node, as in `Lock.holder` or `all(c in Client: c.token > 0)`";
        self.frame.group.ok_or_else(|| self.report(span, "this needs to be inside a node", cure))
    }
}
