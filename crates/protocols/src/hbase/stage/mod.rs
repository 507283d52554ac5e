//! HBase: each region's ids and barriers, the servers with their WALs, and the peer.

mod chip;
mod fold;
mod peer;
mod queue;
mod regions;
mod servers;
mod waits;

use crate::hbase::model::{Backlog, Blocked, Hbase, QueueId, State};
use faultscope_engine::Moment;
use faultscope_engine::{Offer, Tone, View};
use faultscope_scene::Brief;
use faultscope_scene::{Point, Rect, Scene};

/// From this width on, the peer stands beside the servers and a region's controls beside its ids.
const WIDE: i32 = 680;
/// The room for a section's title.
const HEADING: i32 = 20;
const GUTTER: i32 = 12;

/// The scene so far, and what its sections share.
struct Picture<'a> {
    scene: Scene,
    view: &'a dyn View,
    state: &'a State,
    backlog: &'a Backlog,
    /// Nothing can move, and some queue still has a head.
    stuck: bool,
    /// Wide enough for the highest id.
    chip_width: i32,
    /// The corner of each region's name, which its new entries come from.
    homes: Vec<Point>,
    spots: Vec<Spot>,
}

/// Where a run of a WAL's entries is drawn: one as a chip, or several as a count.
struct Spot {
    queue: QueueId,
    entries: std::ops::Range<usize>,
    frame: Rect,
}

pub fn draw(moment: &Moment<Hbase>, brief: &Brief) -> Scene {
    let (view, width) = (moment, brief.size.width);
    let state = &moment.state;
    let mut picture = Picture {
        scene: Scene::new(width),
        view,
        state,
        backlog: &Backlog::of(&moment.rules, state),
        stuck: state.backlogged > 0 && view.next_system_step().is_none(),
        chip_width: chip::width(state),
        homes: Vec::new(),
        spots: Vec::new(),
    };
    let top = picture.regions() + 8;
    let bottom = if width >= WIDE {
        let peer_width = peer::width(picture.chip_width);
        let bottom = picture.servers(top, width - peer_width - GUTTER);
        picture.peer(Rect::new(width - peer_width, top, peer_width, bottom - top))
    } else {
        let bottom = picture.servers(top, width);
        picture.peer(Rect::new(0, bottom + GUTTER, width, 0))
    };
    picture.scene.height = bottom + 1;
    picture.scene
}

impl Picture<'_> {
    /// Returns its width.
    fn button(&mut self, at: Point, label: &str, steps: &dyn ToString) -> i32 {
        self.scene.button(self.view, at, &Offer::new(label, steps.to_string()))
    }

    fn spot(&self, queue: QueueId, index: usize) -> Option<Rect> {
        self.spots.iter().find(|spot| spot.queue == queue && spot.entries.contains(&index)).map(|spot| spot.frame)
    }

    /// Waiting for an entry that is on its way is the check at work, and no alarm.
    fn alarm(&self, blocked: &Blocked) -> Tone {
        if self.stuck || blocked.hole().is_some() { Tone::Bad } else { Tone::Warn }
    }
}
