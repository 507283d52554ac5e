//! From the tree to a program: names are resolved, types are checked and each value is given its cells.

mod bodies;
mod builtins;
mod calls;
mod checker;
mod conversions;
mod expressions;
mod loops;
mod names;
mod nodes;
mod operators;
mod signature;
mod statements;
mod types;

use crate::diagnostic::Mistake;
use crate::program::declarations::Program;
use crate::syntax::ast::File;

pub fn check(source: &str, file: &File) -> Result<Program, Vec<Mistake>> {
    let mut checker = checker::Checker::new(source, file);
    checker.signature();
    checker.groups();
    checker.named_types();
    checker.variables();
    checker.verbs();
    checker.bodies();
    if checker.mistakes.is_empty() { Ok(checker.program) } else { Err(checker.mistakes) }
}
