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
use crate::staging::sections::{Section, stack};

pub fn draw(moment: &Moment<Hbase>, brief: &Brief) -> Scene {
    let backlog = Backlog::notable(&moment.rules, &moment.state, last_step(moment).and_then(Step::queue));
    let blank = || Picture::new(moment, brief, &backlog);
    let picture = blank();
    // A wait is drawn on the ids or on the WALs. Asked for with neither, it brings the ids.
    let has_ids = picture.shows_ids() || picture.shows(Part::Blocked) && !picture.shows(Part::Wals);
    let all: [(bool, Section<Picture>); 4] = [
        (has_ids, regions::draw),
        (picture.shows(Part::Check), check::draw),
        (picture.shows_servers(), servers::draw),
        (picture.shows(Part::Peer), peer::draw),
    ];
    let (mut picture, height) = stack(blank, &all, brief);
    motion::declare(&mut picture);
    description::write(&mut picture);
    Scene { height, ..picture.scene }
}
