//! One picture for each protocol.

mod emblems;
mod hbase;
mod pulsar;
mod redpanda;
mod vshard;

use super::scene::{Attention, Scene};
use crate::engine::{Entry, Run, View};

/// A stage lays itself out for any width in this range. The page scales it beyond.
pub const WIDTHS: std::ops::RangeInclusive<i32> = 330..=980;

struct Stage {
    protocol: &'static str,
    draw: fn(&(dyn View + 'static), i32, &Attention) -> Scene,
    /// The bug in one small picture, from the end of the first ready-made run.
    emblem: fn(&(dyn View + 'static), &mut Scene),
    /// The sequence diagram starts beside it, as suits a bug that is an order of messages.
    sequence_beside: bool,
}

const STAGES: &[Stage] = &[
    Stage { protocol: "hbase", draw: hbase::draw, emblem: emblems::hbase, sequence_beside: false },
    Stage { protocol: "redpanda", draw: redpanda::draw, emblem: emblems::redpanda, sequence_beside: false },
    Stage { protocol: "pulsar", draw: pulsar::draw, emblem: emblems::pulsar, sequence_beside: false },
    Stage { protocol: "vshard", draw: vshard::draw, emblem: emblems::vshard, sequence_beside: true },
];

fn stage(protocol: &str) -> &'static Stage {
    STAGES.iter().find(|stage| stage.protocol == protocol).expect("every protocol has a stage")
}

pub fn wants_sequence_beside(protocol: &str) -> bool {
    stage(protocol).sequence_beside
}

pub fn emblem(protocol: Entry) -> Scene {
    let mut scene = Scene { height: 110, ..Scene::new(320) };
    (stage(protocol.spec.id).emblem)(&*Run::of_report(protocol).view(), &mut scene);
    scene
}

pub fn draw(view: &(dyn View + 'static), width: i32, attention: &Attention) -> Scene {
    let mut scene = (stage(view.spec().id).draw)(view, width, attention);
    if let Some(key) = &attention.menu {
        scene.open_menu(view, key);
    }
    scene
}
