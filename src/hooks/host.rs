use yew::prelude::*;

use crate::browser::host::Host;

/// The loader's services. A native test has none.
#[hook]
pub fn use_host() -> Option<Host> {
    use_context()
}
