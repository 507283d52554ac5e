//! vshard: a bucket on each replicaset, the calls between them, the strays adrift, and recovery's reasoning as a sum.

mod calls;
mod card;
mod clients;
mod controls;
mod decision;
mod layout;
mod motion;
mod picture;
mod strays;

use faultscope_engine::Moment;
use faultscope_scene::{Brief, Scene};

use self::picture::Picture;
use super::model::setup::Vshard;

pub fn draw(moment: &Moment<Vshard>, brief: &Brief) -> Scene {
    let mut picture = Picture::new(moment, brief);
    clients::draw(&mut picture);
    card::draw_all(&mut picture);
    strays::draw(&mut picture);
    calls::draw(&mut picture);
    decision::draw(&mut picture);
    controls::draw(&mut picture);
    motion::declare(&mut picture);
    picture.scene
}
