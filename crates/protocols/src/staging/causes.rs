//! Motion between items that may or may not be drawn. Each end is a list of keys, of which the first drawn is used.

use faultscope_engine::Tone;
use faultscope_scene::{CueKind, Item, Look, Rect, Scene, Trip};

pub fn first_drawn(scene: &Scene, keys: &[impl AsRef<str>]) -> Option<Rect> {
    keys.iter().find_map(|key| scene.area_of(key.as_ref()))
}

pub fn strike(scene: &mut Scene, kind: CueKind, keys: &[impl AsRef<str>]) {
    if let Some(area) = first_drawn(scene, keys) {
        scene.cue(kind, area);
    }
}

/// Has a tag travel. `None` if either end is not drawn.
pub fn send<'a>(
    scene: &'a mut Scene,
    text: &str,
    tone: Tone,
    from: &[impl AsRef<str>],
    to: &[impl AsRef<str>],
) -> Option<&'a mut Trip> {
    let (from, to) = (first_drawn(scene, from)?, first_drawn(scene, to)?);
    Some(scene.courier(tag(text, tone), from.centre(), to.centre()))
}

/// A few words, centred on their place.
pub fn tag(text: &str, tone: Tone) -> Item {
    let mut item = Item::default();
    item.pill((-Item::pill_width(text) / 2, -11), text, Look::Solid, tone);
    item
}
