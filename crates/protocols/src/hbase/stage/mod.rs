//! HBase, from top to bottom: each region's ids and barriers, the check, the servers with their WALs, and the peer.

mod check;
mod controls;
mod description;
mod focus;
mod fold;
mod ids;
mod keys;
mod motion;
mod notes;
mod peer;
mod picture;
mod regions;
mod servers;
mod tile;
mod wals;

use faultscope_engine::Moment;
use faultscope_scene::{Brief, Scene};

use self::picture::{Part, Picture, last_step};
use crate::hbase::model::backlog::Backlog;
use crate::hbase::model::rules::Hbase;
use crate::hbase::model::step::Step;

/// The most room that is left between two sections.
const MOST_SPACING: i32 = 16;

/// Draws below a y, and returns its bottom.
type Section = fn(&mut Picture, i32) -> i32;

pub fn draw(moment: &Moment<Hbase>, brief: &Brief) -> Scene {
    let backlog = Backlog::notable(&moment.rules, &moment.state, last_step(moment).and_then(Step::queue));
    let mut picture = Picture::new(moment, brief, &backlog);
    // A wait is drawn on the ids or on the WALs. Asked for with neither, it brings the ids.
    let has_ids = picture.shows_ids() || picture.shows(Part::Blocked) && !picture.shows(Part::Wals);
    let all: [(bool, Section); 4] = [
        (has_ids, regions::draw),
        (picture.shows(Part::Check), check::draw),
        (picture.shows_servers(), servers::draw),
        (picture.shows(Part::Peer), peer::draw),
    ];
    let sections: Vec<Section> = all.into_iter().filter_map(|(shown, section)| shown.then_some(section)).collect();
    let tight = stack(&mut Picture::new(moment, brief, &backlog), &sections, 0);
    let spacing = ((brief.size.height - tight) / sections.len().max(1) as i32).clamp(0, MOST_SPACING);
    picture.scene.height = stack(&mut picture, &sections, spacing);
    motion::declare(&mut picture);
    description::write(&mut picture);
    picture.scene
}

/// Returns the height.
fn stack(picture: &mut Picture, sections: &[Section], spacing: i32) -> i32 {
    sections.iter().fold(1 - spacing, |y, section| section(picture, y + spacing)).max(0)
}
