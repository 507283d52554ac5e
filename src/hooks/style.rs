use wasm_bindgen::UnwrapThrowExt;
use web_sys::HtmlElement;
use yew::prelude::*;

/// A reference to an element that is given this CSS property. A strict Content Security Policy would ignore a
/// `style` attribute.
#[hook]
pub fn use_style(property: &'static str, value: String) -> NodeRef {
    let node = use_node_ref();
    use_effect_with((node.clone(), value), move |(node, value)| {
        if let Some(element) = node.cast::<HtmlElement>() {
            element.style().set_property(property, value).unwrap_throw();
        }
    });
    node
}
