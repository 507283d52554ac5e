//! Slides a stage's items from where they were to where they are. The DOM is final at once, so input never waits.

use js_sys::{Array, Function, JSON, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::select;
use crate::ui::scene::{Item, Point, Scene};

const MILLISECONDS: u32 = 420;
/// Past this many, the picture has changed wholesale, and is simply swapped.
const MOST_GHOSTS: usize = 12;

/// A stage as last drawn, with the DOM node of each item.
pub struct Shown {
    svg: Element,
    items: Vec<(Item, Element)>,
}

impl Shown {
    pub fn of(svg: Element, scene: &Scene) -> Shown {
        let first = select(&svg, ".items > g");
        let nodes = std::iter::successors(first, Element::next_element_sibling);
        let placed = |item: &Item| Item {
            key: item.key.clone(),
            at: item.at,
            comes_from: item.comes_from,
            goes_to: item.goes_to,
            ..Item::default()
        };
        Shown { items: scene.items.iter().map(placed).zip(nodes).collect(), svg }
    }

    fn find(&self, key: &str) -> Option<&Item> {
        self.items.iter().map(|(item, _)| item).find(|item| item.key == key)
    }

    /// Going `backwards`, an item comes back from where it went, and returns to where it came from.
    pub fn animate_from(&self, before: &Shown, backwards: bool) {
        if before.svg != self.svg {
            return;
        }
        for (item, node) in &self.items {
            let origin = if backwards { item.goes_to } else { item.comes_from };
            match before.find(&item.key) {
                Some(old) if old.at == item.at => {}
                Some(old) => drop(animate(node, (old.at, "1"), (item.at, "1"), MILLISECONDS)),
                None if origin.is_some() => {
                    drop(animate(node, (origin.unwrap_or(item.at), "0.9"), (item.at, "1"), MILLISECONDS))
                }
                None => drop(animate(node, (item.at, "0"), (item.at, "1"), MILLISECONDS / 2)),
            }
        }
        let Some(ghosts) = select(&self.svg, ".ghosts") else { return };
        ghosts.set_text_content(None);
        let target = |item: &Item| if backwards { item.comes_from } else { item.goes_to };
        let gone = before.items.iter().filter(|(item, _)| target(item).is_some() && self.find(&item.key).is_none());
        for (item, node) in gone.take(MOST_GHOSTS) {
            for attribute in ["data-key", "tabindex", "role", "aria-label", "aria-expanded"] {
                let _ = node.remove_attribute(attribute);
            }
            let _ = ghosts.append_child(node);
            let animation = animate(node, (item.at, "1"), (target(item).unwrap_or(item.at), "0.1"), MILLISECONDS);
            let remove =
                Reflect::get(node, &"remove".into()).map(|remove| remove.unchecked_into::<Function>().bind0(node));
            let _ = animation.and_then(|animation| Reflect::set(&animation, &"onfinish".into(), &remove?.into()));
        }
    }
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
