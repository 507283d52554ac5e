//! The picture in sentences.

use faultscope_engine::words::{bracketed, count};

use super::focus::Focus;
use super::picture::Picture;
use crate::hbase::words::steps::whereabouts;

pub fn write(picture: &mut Picture) {
    let state = picture.state;
    for id in state.region_ids() {
        let region = &state[id];
        let (barriers, received) = (bracketed(&region.barriers, 6), bracketed(&region.received, 6));
        picture.scene.describe(format!(
            "Region {id} is {}. Its barriers are {barriers}, its last id is {}, and pushed is {}. \
             The peer has its writes {received}, with {} to come.",
            whereabouts(region.phase),
            region.seq,
            region.pushed,
            count(region.puts.waiting.into(), "write"),
        ));
        if let Some(focus) = Focus::of(picture, id).filter(|_| picture.shows_waits()) {
            let [words, _] = focus.words();
            picture.scene.describe(format!("Entry {id}/{}: {words}.", focus.id));
        }
    }
}
