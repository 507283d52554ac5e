//! Where each part goes. Things travel between parts, so all are placed before any is drawn.

use faultscope_scene::{BUTTON_HEIGHT, Brief, Point, Rect};

use crate::tiles::Sum;
use crate::vshard::model::ids::ReplicasetId;

const CLIENTS: i32 = 32;
/// From the top of a card to its bucket's rim.
const HANDLE: i32 = 29;
pub const RIM: i32 = 28;
const PAIL: i32 = 78;
const CARD: i32 = HANDLE + PAIL + 26;
/// A card that only names the end of a message's way.
const NAMEPLATE: i32 = 32;
const NARROWEST_CARD: i32 = 104;
const WIDEST_CARD: i32 = 280;
const GAP: i32 = 10;
/// The longest menu must fit in the picture.
const LEAST_HEIGHT_WITH_MENUS: i32 = 230;

pub struct Layout {
    pub narrow: bool,
    pub clients: Option<Rect>,
    /// Empty if no part needs them.
    pub cards: Vec<Rect>,
    pub has_buckets: bool,
    pub network: Option<Rect>,
    pub lane_height: i32,
    pub water: Option<Rect>,
    pub decision: Option<Rect>,
    pub height: i32,
}

impl Layout {
    pub fn new(brief: &Brief, replicasets: i32, lanes: i32) -> Layout {
        let width = brief.size.width;
        let narrow = width < 560;
        let has_buckets = brief.shows("replicasets") || brief.shows("records");
        let has_cards = has_buckets || brief.shows("network") || brief.shows("strays");
        let footer = if brief.controls { BUTTON_HEIGHT + 8 } else { 0 };
        let card_height = if has_buckets { CARD + footer } else { NAMEPLATE };
        let lane_height = if narrow { 68 } else { 52 };

        let gap = if narrow { 6 } else { (width / 10 / replicasets).min(40) };
        // If the cards do not fit in one row, every second one stands below the network.
        let staggered = (width - 2 + gap) / replicasets - gap < NARROWEST_CARD;
        let pitch = if staggered { (width - 2 + gap) / (replicasets + 1) } else { (width - 2 + gap) / replicasets };
        let pitch = pitch.min(WIDEST_CARD + gap);
        let card_width = if staggered { 2 * pitch - gap } else { pitch - gap };
        let left = (width - (replicasets - 1) * pitch - card_width) / 2;

        let mut bottom = 1;
        let mut band = |shown: bool, gap: i32, height: i32| {
            shown.then(|| {
                let top = if bottom > 1 { bottom + gap } else { bottom };
                bottom = top + height;
                Rect::new(1, top, width - 2, height)
            })
        };
        let clients = band(brief.shows("clients"), GAP, CLIENTS);
        let upper = band(has_cards, GAP, card_height);
        let network = band(brief.shows("network"), 0, lanes.max(1) * lane_height);
        let water = band(brief.shows("strays"), if network.is_some() { 0 } else { GAP }, if narrow { 58 } else { 48 });
        let lower = band(has_cards && staggered, GAP, card_height);
        let decision = band(brief.asks_for("decision"), 16, Sum::height(width - 2));
        let card = |index: i32| {
            let row = lower.filter(|_| index % 2 == 1).or(upper)?;
            Some(Rect::new(left + index * pitch, row.y, card_width, card_height))
        };
        let height = (bottom + 2).max(if brief.controls { LEAST_HEIGHT_WITH_MENUS } else { 0 });
        let cards = (0..replicasets).filter_map(card).collect();
        Layout { narrow, clients, cards, has_buckets, network, lane_height, water, decision, height }
    }

    pub fn card(&self, rs: ReplicasetId) -> Rect {
        self.cards[rs.index()]
    }

    /// The bucket from its rim down, or the whole card if that has no bucket.
    pub fn pail(&self, rs: ReplicasetId) -> Rect {
        let card = self.card(rs);
        let width = (card.w - 8).min(card.w * 9 / 10 + 8).min(220);
        if self.has_buckets { Rect::new(card.centre().0 - width / 2, card.y + HANDLE, width, PAIL) } else { card }
    }

    /// Where the network meets a card.
    pub fn doorstep(&self, rs: ReplicasetId) -> Point {
        let card = self.card(rs);
        (card.centre().0, if card.y > self.card(ReplicasetId::FIRST).y { card.y } else { card.bottom() })
    }

    /// Halfway between two cards.
    pub fn between(&self, one: ReplicasetId, other: ReplicasetId) -> i32 {
        self.doorstep(one).0.midpoint(self.doorstep(other).0)
    }
}
