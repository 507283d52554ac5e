//! TOML or JSON as people type it, read into serde's derived types with errors that name the line.

mod json;
pub(crate) mod lenient;
pub(crate) mod mistake;
mod nesting;
pub(crate) mod parsed;
pub(crate) mod syntax;

pub use parsed::Source;
