//! The `.fault` language: your own protocol, as text. [`compile`] makes a [`Model`] that works like a built-in one.
//!
//! The phases are `syntax` (text to tree), `check` (tree to `program`), `eval` (program to closures, for one config
//! and set of fixes) and `model` (the engine's traits). `docs/language.md` describes the language.

mod check;
mod diagnostic;
mod eval;
mod examples;
mod limits;
mod model;
mod program;
mod spelling;
mod syntax;

use faultscope_engine::Model;

pub use diagnostic::{Diagnostic, Diagnostics};
use diagnostic::{Mistake, Span};
pub use examples::{Example, SKELETON, examples};

/// The model that a text declares, or all that is wrong with the text.
pub fn compile(text: &str) -> Result<Model, Diagnostics> {
    if text.len() > limits::SOURCE_BYTES {
        let cause = format!("the model passes the limit of {} KB of text", limits::SOURCE_BYTES / 1024);
        let shown = &text[..text.floor_char_boundary(limits::SOURCE_BYTES)];
        return Err(Diagnostics::new(
            shown,
            vec![Mistake::new(Span::default(), cause, "model one part of the design")],
        ));
    }
    let phases = || {
        let file = syntax::parse(text)?;
        model::build(&file, check::check(text, &file)?)
    };
    phases().map_err(|mistakes| Diagnostics::new(text, mistakes))
}
