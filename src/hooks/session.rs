use std::cell::{Ref, RefCell};
use std::rc::Rc;

use faultscope_session::Session;
use yew::prelude::*;

/// Reads the session, for what can be drawn only once its room is known. The app provides it as a context.
#[derive(Clone, Default)]
pub struct SessionReader(pub Rc<RefCell<Session>>);

impl SessionReader {
    pub fn read(&self) -> Ref<'_, Session> {
        self.0.borrow()
    }
}

impl PartialEq for SessionReader {
    fn eq(&self, other: &SessionReader) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[hook]
pub fn use_session() -> SessionReader {
    use_context().unwrap_or_default()
}
