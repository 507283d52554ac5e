//! All that touches the browser.

mod address;
mod app;
mod chart;
mod element;
pub(super) mod files;
mod focus;
pub(super) mod keys;
mod motion;
mod picture;
mod plot;
mod store;

use wasm_bindgen::JsCast;
use web_sys::Element;

fn select_all(root: &Element, selector: &str) -> Vec<Element> {
    let Ok(nodes) = root.query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|index| nodes.get(index)).map(JsCast::unchecked_into).collect()
}

fn select(root: &Element, selector: &str) -> Option<Element> {
    root.query_selector(selector).ok().flatten()
}

/// The value of a design token where `element` stands.
fn token(element: &Element, name: &str) -> String {
    let style = gloo::utils::window().get_computed_style(element).ok().flatten();
    style.and_then(|style| style.get_property_value(&format!("--{name}")).ok()).unwrap_or_default().trim().to_owned()
}
