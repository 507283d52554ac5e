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
use checker::Checker;

pub fn check(source: &str, file: &File) -> Result<Program, Vec<Mistake>> {
    let mut checker = Checker::new(source, file);
    let phases = [
        Checker::signature,
        Checker::groups,
        Checker::named_types,
        Checker::variables,
        Checker::verbs,
        Checker::bodies,
    ];
    for phase in phases {
        // Each phase is quick only if those before it kept to the limits.
        if !checker.is_over_limit {
            phase(&mut checker);
        }
    }
    if checker.mistakes.is_empty() { Ok(checker.program) } else { Err(checker.mistakes) }
}
