//! vshard: what clients expect, a card for each replicaset, and the network between them.

mod bucket;
mod card;
mod clients;
mod network;

use crate::vshard::model::{Outcome, Receipt, Refusal, ReplicasetId, Ruling, State, Vshard};
use faultscope_engine::Moment;
use faultscope_engine::{Last, View};
use faultscope_scene::Brief;
use faultscope_scene::{Rect, Scene};

const NARROWEST_CARD: i32 = 104;
/// The room above the cards for the arrows to each record's destination.
const ARCS: i32 = 38;

/// The scene so far, and what its sections share.
struct Picture<'a> {
    scene: Scene,
    view: &'a dyn View,
    rules: &'a Vshard,
    state: &'a State,
    last: &'a Last<Vshard>,
    /// The cards do not fit in one row, so every second one stands below the network.
    staggered: bool,
    cards: Vec<Rect>,
}

pub fn draw(moment: &Moment<Vshard>, brief: &Brief) -> Scene {
    let (view, width) = (moment, brief.size.width);
    let attention = &brief.attention;
    let count = i32::from(moment.rules.replicasets);
    let gap = if width >= 480 { 14 } else { 6 };
    let in_one_row = (width - 2 - gap * (count - 1)) / count;
    let staggered = in_one_row < NARROWEST_CARD;
    let card_width = if staggered { (2 * (width - 2) - gap * (count - 1)) / (count + 1) } else { in_one_row };
    let mut picture = Picture {
        scene: Scene::new(width),
        view,
        rules: &moment.rules,
        state: &moment.state,
        last: &moment.last,
        staggered,
        cards: Vec::new(),
    };
    let top = clients::HEIGHT + if staggered { 12 } else { ARCS };
    let card_height = picture.card_height(card_width);
    let lanes = picture.lanes(attention);
    let network = Rect::new(0, top + card_height, width, lanes.height());
    for index in 0..count {
        let x = 1 + index * (width - 2 - card_width) / (count - 1);
        let y = if staggered && index % 2 == 1 { network.bottom() + 12 } else { top };
        picture.cards.push(Rect::new(x, y, card_width, card_height));
    }
    picture.clients();
    moment.state.ids().for_each(|rs| picture.card(rs));
    picture.network(network, &lanes);
    picture.scene.height = network.bottom().max(picture.cards[1].bottom()) + 1;
    picture.scene
}

impl<'a> Picture<'a> {
    fn frame(&self, rs: ReplicasetId) -> Rect {
        self.cards[usize::from(rs.0)]
    }

    /// The recovery that the last step ran, or tried to.
    fn ruling(&self) -> Option<&'a Ruling> {
        match self.last {
            Last::Took(_, Outcome::Recovered(ruling)) | Last::Skipped(_, Refusal::Waits(ruling)) => Some(ruling),
            _ => None,
        }
    }

    /// What became of the message that the last step brought in.
    fn receipt(&self) -> Option<&'a Receipt> {
        if let Last::Took(_, Outcome::Received(receipt)) = self.last { Some(receipt) } else { None }
    }
}
