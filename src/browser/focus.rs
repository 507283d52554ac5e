use wasm_bindgen::prelude::*;
use web_sys::{Element, FocusOptions, HtmlElement, ShadowRoot};

/// What has the focus in the shadow root that holds `element`.
pub fn focused_beside(element: &Element) -> Option<Element> {
    // An element that was moved to another document belongs to another realm, where `instanceof` fails.
    element.is_connected().then(|| element.get_root_node().unchecked_into::<ShadowRoot>())?.active_element()
}

/// It never scrolls, since the page may be a host's.
pub fn focus(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    // SVG elements have the same method.
    element.unchecked_ref::<HtmlElement>().focus_with_options(&options).unwrap_throw();
}
