//! Redpanda, from top to bottom: the source's log, the manifest, the replica's sums and the consumer's ruler.

mod columns;
mod consumer;
mod controls;
mod description;
mod keys;
mod log;
mod manifest;
mod motion;
mod picture;
mod replica;
mod stretches;

use faultscope_engine::Moment;
use faultscope_scene::{Brief, Scene};

use self::picture::{Part, Picture};
use crate::redpanda::model::rules::Redpanda;
use crate::staging::sections::{Section, stack};

pub fn draw(moment: &Moment<Redpanda>, brief: &Brief) -> Scene {
    let blank = || Picture::new(moment, brief);
    let picture = blank();
    let all: [(bool, Section<Picture>); 5] = [
        ([Part::Log, Part::Segments, Part::Offsets].into_iter().any(|part| picture.shows(part)), log::draw),
        (picture.shows(Part::Manifest) || picture.shows(Part::StoredDelta), manifest::draw),
        (picture.shows(Part::Replica), replica::watermark),
        (picture.shows(Part::EmptyCheck), replica::empty_check),
        (picture.shows(Part::Consumer), consumer::draw),
    ];
    let (mut picture, height) = stack(blank, &all, brief);
    motion::declare(&mut picture);
    description::write(&mut picture);
    Scene { height, ..picture.scene }
}
