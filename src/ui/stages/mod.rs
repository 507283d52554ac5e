//! One picture for each protocol.

mod hbase;
mod pulsar;
mod redpanda;
mod vshard;

use super::scene::{Attention, Scene};
use crate::engine::View;

/// A stage lays itself out for any width in this range. The page scales it beyond.
pub const WIDTHS: std::ops::RangeInclusive<i32> = 330..=980;

type Draw = fn(&(dyn View + 'static), i32, &Attention) -> Scene;

const STAGES: &[(&str, Draw)] =
    &[("hbase", hbase::draw), ("redpanda", redpanda::draw), ("pulsar", pulsar::draw), ("vshard", vshard::draw)];

pub fn draw(view: &(dyn View + 'static), width: i32, attention: &Attention) -> Scene {
    let (_, draw) = STAGES.iter().find(|stage| stage.0 == view.spec().id).expect("every protocol has a stage");
    let mut scene = draw(view, width, attention);
    if let Some(key) = &attention.menu {
        scene.open_menu(view, key);
    }
    scene
}
