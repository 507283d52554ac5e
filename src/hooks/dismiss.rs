use gloo::events::EventListener;
use gloo::utils::document;
use web_sys::Node;
use yew::prelude::*;

/// While `open`, calls `on_dismiss` when the pointer is pressed outside the node.
#[hook]
pub fn use_dismiss(node: &NodeRef, open: bool, on_dismiss: Callback<()>) {
    use_effect_with((node.clone(), open), move |(node, open)| {
        let listener = node.cast::<Node>().filter(|_| *open).map(|node| {
            EventListener::new(&node.owner_document().unwrap_or_else(document), "pointerdown", move |event| {
                if !event.composed_path().includes(&node, 0) {
                    on_dismiss.emit(());
                }
            })
        });
        move || drop(listener)
    });
}
