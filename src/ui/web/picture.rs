//! Keeps an `svg` element's contents in line with a scene.
//!
//! A scene is already a light description of its nodes. Comparing two of them costs a fraction of building and
//! comparing the same nodes as yew's virtual DOM.

use std::rc::Rc;

use gloo::utils::document;
use web_sys::Element;

use super::motion;
use crate::ui::scene::{Item, Scene, Shape, pair};

/// How the items get to their new places.
#[derive(Clone, Copy, PartialEq)]
pub enum Passage {
    Forwards,
    Backwards,
    /// At once, each item in its own node.
    Still,
    /// At once. Little is the same thing moved, so new items take over the nodes of departed ones.
    Leap,
}

pub struct Picture {
    pub svg: Element,
    scene: Rc<Scene>,
    /// One for each of the scene's items.
    nodes: Vec<Node>,
}

struct Node {
    group: Element,
    /// A control's tooltip.
    title: Option<Element>,
    shapes: Vec<Element>,
}

impl Picture {
    pub fn new(svg: Element) -> Picture {
        Picture { svg, scene: Rc::default(), nodes: Vec::new() }
    }

    pub fn show(&mut self, scene: &Rc<Scene>, passage: Passage) -> Option<()> {
        let (layer, ghosts) = (self.svg.first_element_child()?, self.svg.last_element_child()?);
        let before = std::mem::replace(&mut self.scene, scene.clone());
        let backwards = passage == Passage::Backwards;
        let moving = (backwards || passage == Passage::Forwards) && before.width == scene.width;
        let _ = layer.toggle_attribute_with_force("data-moving", moving);
        if moving {
            ghosts.set_text_content(None);
        }
        let pairs = pair(&before.items, &scene.items, passage == Passage::Leap);
        let mut old_nodes: Vec<Option<Node>> = self.nodes.drain(..).map(Some).collect();
        // From the top down, so that a node which keeps its order is never moved.
        let (mut above, mut lowest) = (None, usize::MAX);
        for (item, pair) in scene.items.iter().zip(pairs).rev() {
            let old = pair.map(|index| &before.items[index]);
            let kept = pair.and_then(|index| old_nodes[index].take());
            let mut node = kept.or_else(|| Some(Node { group: create("g")?, title: None, shapes: Vec::new() }))?;
            if old != Some(item) {
                node.change(old, item);
            }
            match pair {
                Some(index) if index < lowest => lowest = index,
                _ => drop(layer.insert_before(&node.group, above.as_ref())),
            }
            if moving {
                motion::arrive(&node.group, old, item, backwards);
            }
            above = Some(node.group.clone().into());
            self.nodes.push(node);
        }
        self.nodes.reverse();
        for (item, node) in before.items.iter().zip(old_nodes) {
            let Some(Node { group, .. }) = node else { continue };
            group.remove();
            if moving {
                motion::depart(&group, item, &ghosts, backwards);
            }
        }
        Some(())
    }
}

impl Node {
    fn change(&mut self, old: Option<&Item>, item: &Item) -> Option<()> {
        patch(&self.group, &old.map(Item::group).unwrap_or_default(), &item.group());
        if old.map_or("", |old| &old.name) != item.name {
            if self.title.is_none() {
                let _ = self.group.prepend_with_node_1(self.title.insert(create("title")?));
            }
            write(self.title.as_ref()?, &item.name);
        }
        // A space after each of a button's shapes keeps its words apart when they are read as one label.
        let (was_spaced, spaced) = (old.is_some_and(|old| old.act.is_some()), item.act.is_some());
        let old = old.filter(|_| was_spaced == spaced).map_or(&[][..], |old| &old.shapes);
        let kept = old.iter().zip(&item.shapes).take_while(|(old, new)| old.tag == new.tag).count();
        for element in self.shapes.drain(kept..) {
            if was_spaced {
                let _ = self.group.remove_child(&element.next_sibling()?);
            }
            element.remove();
        }
        for (index, shape) in item.shapes.iter().enumerate() {
            if index < kept {
                patch(&self.shapes[index], &old[index], shape);
            } else {
                let element = self.shapes.push_mut(create(shape.tag)?);
                patch(element, &Shape::default(), shape);
                let _ = self.group.append_child(element);
                if spaced {
                    let _ = self.group.append_child(&document().create_text_node(" "));
                }
            }
        }
        Some(())
    }
}

fn create(tag: &str) -> Option<Element> {
    document().create_element_ns(Some("http://www.w3.org/2000/svg"), tag).ok()
}

fn patch(element: &Element, old: &Shape, new: &Shape) {
    for (name, _) in old.attributes.iter().filter(|old| new.attributes.iter().all(|new| new.0 != old.0)) {
        let _ = element.remove_attribute(name);
    }
    for (name, value) in new.attributes.iter().filter(|attribute| !old.attributes.contains(attribute)) {
        let _ = element.set_attribute(name, value);
    }
    if old.words() != new.words() {
        write(element, new.words().unwrap_or_default());
    }
}

fn write(element: &Element, words: &str) {
    match element.first_child() {
        Some(text) => text.set_node_value(Some(words)),
        None => element.set_text_content(Some(words)),
    }
}
