//! Hands a transition's keyframes to the browser. The scene's own nodes are final at once, so input never waits.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use faultscope_scene::{Item, Scene, Subject, Transition, Tween};
use gloo::utils::format::JsValueSerdeExt;
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::svg::{Node, Patcher, ghost_layer};

/// Ghosts that are this near in the drawing order share a layer, which is one change to the page.
const ITEMS_PER_LAYER: usize = 12;

// web-sys has these only among its unstable APIs.
#[wasm_bindgen]
extern "C" {
    type Animatable;
    type Animation;

    #[wasm_bindgen(method)]
    fn animate(this: &Animatable, keyframes: &JsValue, options: &JsValue) -> Animation;

    #[wasm_bindgen(method)]
    fn cancel(this: &Animation);
}

#[derive(Serialize)]
struct Keyframe {
    offset: f32,
    transform: String,
    opacity: f32,
    easing: &'static str,
}

/// A transition under way. Dropping it leaves the scene that was reached.
#[derive(Default)]
pub struct Playing {
    animations: Vec<Animation>,
    /// The layers of ghosts, each by the index of the item that is drawn over it.
    ghosts: BTreeMap<usize, Element>,
}

impl Playing {
    /// `patcher` already shows the scene that is reached. It takes `milliseconds`, whatever its own duration.
    pub fn start(
        transition: &Transition,
        left: &Scene,
        patcher: &Patcher,
        layer: &Element,
        milliseconds: f32,
    ) -> Result<Playing, JsValue> {
        let mut playing = Playing::default();
        let options = to_js(&json!({ "duration": milliseconds, "fill": "both" }));
        let (top, mut nodes) = (patcher.nodes.len(), Vec::new());
        for tween in &transition.tweens {
            nodes.push(match &tween.subject {
                Subject::Arriving(index) => patcher.nodes[*index].group.clone(),
                Subject::Passing(item) => playing.add_ghost(item, top)?,
                Subject::Leaving(index) if tween.raised => playing.add_ghost(&left.items[*index], top)?,
                Subject::Leaving(index) => {
                    let place = left.place_among(*index, &patcher.scene).next_multiple_of(ITEMS_PER_LAYER);
                    playing.add_ghost(&left.items[*index], top.min(place + 1))?
                }
            });
        }
        for (&above, ghosts) in &playing.ghosts {
            layer.insert_before(ghosts, patcher.nodes.get(above).map(|node| node.group.as_ref()))?;
        }
        for (tween, node) in transition.tweens.iter().zip(nodes) {
            let animation =
                node.unchecked_ref::<Animatable>().animate(&keyframes(tween, transition.duration), &options);
            playing.animations.push(animation);
        }
        Ok(playing)
    }

    fn add_ghost(&mut self, item: &Item, above: usize) -> Result<Element, JsValue> {
        let layer = match self.ghosts.entry(above) {
            Entry::Occupied(layer) => layer.into_mut(),
            Entry::Vacant(place) => place.insert(ghost_layer()?),
        };
        let ghost = Node::ghost(item)?;
        layer.append_child(&ghost)?;
        Ok(ghost)
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.animations.iter().for_each(Animation::cancel);
        self.ghosts.values().for_each(Element::remove);
    }
}

fn keyframes(tween: &Tween, duration: f32) -> JsValue {
    let (first, last) = (tween.keyframes[0].pose, tween.keyframes[tween.keyframes.len() - 1].pose);
    let timed = tween.keyframes.iter().map(|keyframe| ((keyframe.time / duration).clamp(0.0, 1.0), keyframe.pose));
    let frames = [(0.0, first)].into_iter().chain(timed).chain([(1.0, last)]).map(|(offset, pose)| Keyframe {
        offset,
        transform: format!("translate({}px,{}px) scale({})", pose.x, pose.y, pose.scale),
        opacity: pose.opacity,
        easing: "ease-in-out",
    });
    to_js(&frames.collect::<Vec<_>>())
}

fn to_js(value: &impl Serialize) -> JsValue {
    <JsValue as JsValueSerdeExt>::from_serde(value).expect_throw("keyframes serialise")
}
