//! The page's WebAssembly. It has nothing to start: the loader calls what the library exports.

use faultscope as _;

fn main() {}
