//! Keeps the keyboard's place when a render removes what had the focus.

use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement, ShadowRoot};

use super::select;

pub fn focused(mount: &Element) -> Option<Element> {
    mount.get_root_node().dyn_into::<ShadowRoot>().ok()?.active_element()
}

/// It never scrolls, since the page may be a host's.
pub fn focus(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    // SVG elements have the same method.
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

/// What had the focus before a render, and the panel that held it.
pub struct Held(Element, Option<Element>);

impl Held {
    pub fn note(mount: &Element) -> Option<Held> {
        let element = focused(mount)?;
        let panel = element.closest(".panel,.card,.timeline").ok().flatten();
        Some(Held(element, panel))
    }

    pub fn restore(self, mount: &Element) {
        let Held(element, panel) = self;
        let usable =
            |element: &Element| element.is_connected() && !element.matches(":disabled,.ghosts *").unwrap_or(true);
        if focused(mount).is_some_and(|now| usable(&now)) {
            return;
        }
        if usable(&element) {
            return focus(&element);
        }
        if let Some(fallback) = panel.filter(usable).or_else(|| select(mount, ".app")) {
            let _ = fallback.set_attribute("tabindex", "-1");
            focus(&fallback);
        }
    }
}
