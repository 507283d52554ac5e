use gloo::utils::window;
use web_sys::Element;

/// The value of a design token where `element` stands.
pub fn token(element: &Element, name: &str) -> String {
    let style = window().get_computed_style(element).ok().flatten();
    style.and_then(|style| style.get_property_value(&format!("--{name}")).ok()).unwrap_or_default().trim().to_owned()
}
