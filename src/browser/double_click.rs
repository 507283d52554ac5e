use std::cell::RefCell;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use super::keys::origin;

/// Drops the second click of a double click if the first has put another control under the pointer.
pub fn guard(element: &Element) -> EventListener {
    let last = RefCell::new(None);
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(element, "click", options, move |event| {
        let control = origin(event).and_then(|origin| origin.closest("button, [data-key]").ok()?);
        // A node can be given to another step, so its own identity is not enough.
        let meaning = control.map(|control| {
            let step = control.get_attribute("data-key").map(|key| (key, control.get_attribute("aria-label")));
            (step, control.get_attribute("data-step"), control)
        });
        if event.unchecked_ref::<MouseEvent>().detail() > 1 && meaning.is_some() && meaning != *last.borrow() {
            event.stop_propagation();
            event.prevent_default();
        } else {
            last.replace(meaning);
        }
    })
}
