//! The WebAssembly build. It has nothing to start: the loader calls what `faultscope::ui::web` exports.

use faultscope as _;

fn main() {}
