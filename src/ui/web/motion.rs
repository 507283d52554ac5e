//! Slides a stage's items from where they were to where they are. The DOM is final at once, so input never waits.

use js_sys::{Array, Function, JSON, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::ui::scene::{Item, Point};

const MILLISECONDS: u32 = 420;
/// Past this many, the picture has changed wholesale, and is simply swapped.
const MOST_GHOSTS: u32 = 12;

/// Going `backwards`, a new item comes back from where it went.
pub fn arrive(node: &Element, old: Option<&Item>, item: &Item, backwards: bool) {
    let (from, milliseconds) = match (old, if backwards { item.goes_to } else { item.comes_from }) {
        (Some(old), _) if old.at == item.at => return,
        (Some(old), _) => ((old.at, "1"), MILLISECONDS),
        (None, Some(origin)) => ((origin, "0.9"), MILLISECONDS),
        (None, None) => ((item.at, "0"), MILLISECONDS / 2),
    };
    let _ = animate(node, from, (item.at, "1"), milliseconds);
}

/// An item with somewhere to go lives on among the `ghosts` until it gets there. Going `backwards`, it returns to
/// where it came from.
pub fn depart(node: &Element, item: &Item, ghosts: &Element, backwards: bool) -> Option<bool> {
    let target = if backwards { item.comes_from } else { item.goes_to };
    let target = target.filter(|_| ghosts.child_element_count() < MOST_GHOSTS)?;
    for attribute in ["data-key", "tabindex", "role", "aria-label", "aria-expanded"] {
        let _ = node.remove_attribute(attribute);
    }
    ghosts.append_child(node).ok()?;
    let animation = animate(node, (item.at, "1"), (target, "0.1"), MILLISECONDS).ok()?;
    let remove = Reflect::get(node, &"remove".into()).ok()?.unchecked_into::<Function>().bind0(node);
    Reflect::set(&animation, &"onfinish".into(), &remove).ok()
}

/// From one place and opacity to another. `Element.animate` is still an unstable API in web-sys.
fn animate(node: &Element, from: (Point, &str), to: (Point, &str), milliseconds: u32) -> Result<JsValue, JsValue> {
    let frame = |((x, y), opacity): (Point, &str)| {
        format!("{{\"transform\":\"translate({x}px,{y}px)\",\"opacity\":{opacity}}}")
    };
    let arguments = format!(
        "[[{},{}],{{\"duration\":{milliseconds},\"easing\":\"cubic-bezier(.3,0,.2,1)\"}}]",
        frame(from),
        frame(to)
    );
    let method: Function = Reflect::get(node, &"animate".into())?.unchecked_into();
    method.apply(node, &JSON::parse(&arguments)?.unchecked_into::<Array>())
}
