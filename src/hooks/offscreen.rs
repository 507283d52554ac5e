use gloo::utils::document;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Element;
use yew::prelude::*;

use crate::browser::svg::move_children;

/// Builds text outside the document, and puts it in the node in one change. yew would add each row, cell and word to
/// the page on its own. The node gets a copy, so the content can have no listeners.
#[hook]
pub fn use_offscreen(content: Html) -> (NodeRef, Html) {
    let node = use_node_ref();
    // A native test has no document.
    let workshop =
        use_memo((), |()| cfg!(target_arch = "wasm32").then(|| document().create_element("div").unwrap_throw()));
    {
        let (node, workshop) = (node.clone(), workshop.clone());
        use_effect(move || {
            if let Some((node, workshop)) = node.cast::<Element>().zip(workshop.as_ref().as_ref()) {
                move_children(&workshop.clone_node_with_deep(true).unwrap_throw(), &node);
            }
        });
    }
    match &*workshop {
        Some(workshop) => (node, create_portal(content, workshop.clone())),
        None => (node, content),
    }
}
