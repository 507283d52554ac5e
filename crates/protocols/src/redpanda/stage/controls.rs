//! The steps that the stage offers, each beside the thing that takes it.

use faultscope_engine::Offer;
use faultscope_engine::words::count;

use super::picture::{Part, Picture};
use crate::redpanda::model::manifest::Version;
use crate::redpanda::model::step::{Cluster, Step};
use crate::staging::control::Control;

const AMOUNTS: [u32; 4] = [1, 10, 137, 1_000_000];
/// From this width on, the workbench has a button for each of the source's steps.
const WIDE: i32 = 560;

fn offer(label: impl Into<String>, step: Step) -> Offer {
    Offer::new(label, step.to_string())
}

fn buttons(picture: &Picture, offers: impl IntoIterator<Item = Offer>) -> Vec<Control> {
    offers.into_iter().filter(|_| picture.brief.controls).map(Control::Button).collect()
}

/// Whether the source's controls have a row of their own. Otherwise they are one menu.
pub fn source_has_a_row(picture: &Picture) -> bool {
    picture.brief.controls && picture.brief.parts.is_none() && picture.scene.width >= WIDE
}

pub fn of_source(picture: &Picture) -> Vec<Control> {
    let produce =
        AMOUNTS.map(|records| offer(format!("Write {}", count(records.into(), "record")), Step::Produce(records)));
    let mut others = vec![
        offer("Reconfigure", Step::Reconfigure),
        offer("Roll segment", Step::Roll),
        offer("Crash leader", Step::Crash),
    ];
    if picture.state.source != Version::New {
        others.push(offer("Upgrade", Step::Upgrade(Cluster::Source)));
    }
    if source_has_a_row(picture) {
        let menu = Control::Menu { label: "Produce", name: "Produce records".into(), offers: produce.into() };
        [menu].into_iter().chain(buttons(picture, others)).collect()
    } else if picture.brief.controls {
        let offers = produce.into_iter().take(2).chain(others).collect();
        vec![Control::Menu { label: "Steps", name: "Steps at the source".into(), offers }]
    } else {
        Vec::new()
    }
}

pub fn of_store(picture: &Picture) -> Vec<Control> {
    buttons(picture, [offer("Upload", Step::Upload)])
}

pub fn of_replica(picture: &Picture) -> Vec<Control> {
    let upgrade = (picture.state.replica != Version::New).then(|| offer("Upgrade", Step::Upgrade(Cluster::Replica)));
    buttons(picture, [offer("Sync", Step::Sync)].into_iter().chain(upgrade))
}

/// With the replica's step too, where the replica is not drawn.
pub fn of_consumer(picture: &Picture) -> Vec<Control> {
    let sync = (!picture.shows(Part::Replica)).then(|| offer("Sync", Step::Sync));
    buttons(picture, sync.into_iter().chain([offer("Fetch", Step::Fetch)]))
}
