//! The keyboard.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventTarget, KeyboardEvent, MouseEvent, MouseEventInit};

use super::store::Store;
use crate::ui::session::{Action, Dialog, Mode, Session};

pub const LIST: &[(&str, &str)] = &[
    ("→  ←", "One step forward or back. In a lesson: the next or previous part"),
    ("PageDown  PageUp", "The same, in Present, for a clicker"),
    (".  ,", "One step forward or back, also in a lesson"),
    ("Home  End", "The start or the end of the run"),
    ("P", "Play or pause. At the end, let the system run on"),
    ("Space", "The same. In Present: forward, and Enter presses a button"),
    ("S", "Settle"),
    ("1 to 4", "Switch to no fix, or to a preset"),
    ("D", "In Compare, go to the first difference"),
    ("F", "Present, full screen"),
    ("Esc", "Close a menu or a dialog, or leave Present"),
    ("?", "This list"),
];

/// The element that an event is aimed at, inside the shadow root.
pub fn origin(event: &Event) -> Option<Element> {
    event.composed_path().get(0).dyn_into().ok()
}

pub fn is_field(element: &Element) -> bool {
    element.matches("input:not([type=range],[type=file]),textarea,select").unwrap_or(false)
}

pub fn listen(target: &EventTarget, store: &Rc<Store>) -> EventListener {
    let store = Rc::downgrade(store);
    EventListener::new_with_options(target, "keydown", EventListenerOptions::enable_prevent_default(), move |event| {
        let (Some(store), Some(origin), Some(event)) =
            (store.upgrade(), origin(event), event.dyn_ref::<KeyboardEvent>())
        else {
            return;
        };
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let key = event.key();
        let is = |selector| origin.matches(selector).unwrap_or(false);
        let session = store.session.borrow();
        let in_dialog = session.display.dialog.is_some();
        // In Present the space bar goes on, even if a switch was clicked last.
        let presses = key == "Enter" || key == " " && !session.display.present;
        let slides = is("[type=range]") && (key.starts_with("Arrow") || key == "Home" || key == "End");
        let for_control = in_dialog || slides || is_field(&origin) || presses && is("button,summary,a,input,g");
        let action = if for_control { None } else { action_for(&session, &key) };
        drop(session);
        // Only the keys that are not used here are left to a host page's own shortcuts.
        if for_control || action.is_some() {
            event.stop_propagation();
        }
        if let Some(action) = action {
            event.prevent_default();
            store.dispatch(action);
        } else if presses && is("g[role=button]") {
            event.prevent_default();
            let init = MouseEventInit::new();
            init.set_bubbles(true);
            let _ =
                MouseEvent::new_with_mouse_event_init_dict("click", &init).map(|click| origin.dispatch_event(&click));
        }
    })
}

fn action_for(session: &Session, key: &str) -> Option<Action> {
    let presenting = session.display.present;
    let spec = session.spec();
    Some(match key.to_ascii_lowercase().as_str() {
        "?" => Action::Dialog(Some(Dialog::Keys)),
        "escape" if presenting || session.display.attention.iter().any(|side| side.menu.is_some()) => Action::Escape,
        _ if session.home => return None,
        "f" => Action::Present(!presenting),
        digit @ ("1" | "2" | "3" | "4") if session.task().is_none() => {
            let preset = match usize::from(digit.as_bytes()[0] - b'1').checked_sub(1) {
                Some(index) => spec.presets.get(index)?.fixes,
                None => &[],
            };
            Action::Fixes(crate::ui::session::Side::Left, spec.own_fixes(preset))
        }
        _ if session.mode == Mode::Check && !presenting => return None,
        "arrowright" => Action::Next,
        "arrowleft" => Action::Previous,
        "pagedown" | "arrowdown" | " " if presenting => Action::Next,
        "pageup" | "arrowup" if presenting => Action::Previous,
        "." => Action::Forward,
        "," => Action::Back,
        "home" => Action::Seek(0),
        "end" => Action::Seek(usize::MAX),
        "p" | " " => Action::TogglePlay,
        "s" => Action::Steps("settle".into()),
        "d" => Action::NextDifference,
        _ => return None,
    })
}
