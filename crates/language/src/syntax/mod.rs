//! From text to a tree. The parser skips what it cannot read, so that one pass finds several errors.

pub mod ast;
mod declarations;
mod expressions;
mod parser;
mod statements;
mod text;
mod token;
mod types;

use crate::diagnostic::{Mistake, Span};

pub fn parse(source: &str) -> Result<ast::File, Vec<Mistake>> {
    let mut parser = parser::Parser::new(source, Span { start: 0, end: source.len() });
    let file = parser.file();
    if parser.mistakes.is_empty() { Ok(file) } else { Err(parser.mistakes) }
}
