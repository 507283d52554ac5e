//! Pulsar, in rows: the consumers and entries, the ledger's queue, the cursor with its one op, and the checks.

mod check;
mod consumers;
mod controls;
mod cursor;
mod entries;
mod layout;
mod motion;
mod picture;
mod queue;
mod sums;
mod timers;

use faultscope_engine::Moment;
use faultscope_scene::{Brief, Scene};

use self::picture::Picture;
use super::model::setup::Pulsar;

pub fn draw(moment: &Moment<Pulsar>, brief: &Brief) -> Scene {
    let mut picture = Picture::new(moment, brief);
    consumers::draw(&mut picture);
    entries::draw(&mut picture);
    queue::draw(&mut picture);
    cursor::draw(&mut picture);
    timers::draw(&mut picture);
    check::draw(&mut picture);
    sums::draw(&mut picture);
    controls::draw(&mut picture);
    motion::declare(&mut picture);
    picture.scene
}
