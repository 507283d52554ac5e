//! The foot of each card: the step that its record calls for, and the rest in a menu.

use faultscope_engine::Offer;
use faultscope_scene::{BUTTON_HEIGHT, Rect, Scene};

use super::picture::Picture;
use crate::vshard::model::ids::{ReplicasetId, RowId};
use crate::vshard::model::record::Status;
use crate::vshard::model::step::Step;
use crate::vshard::words::offers::{chore, edit, repairs};

const SEND: &str = "Send ▾";
/// From this width on, a card has room for the word on its second control.
const ROOMY: i32 = 160;

pub fn draw(picture: &mut Picture) {
    if picture.brief.controls && picture.layout.has_buckets {
        for rs in picture.state.ids() {
            let card = picture.layout.card(rs);
            let margin = if card.w < ROOMY { 2 } else { 8 };
            let foot =
                Rect::new(card.x + margin, card.bottom() - BUTTON_HEIGHT - 7, card.w - 2 * margin, BUTTON_HEIGHT);
            main_step(picture, rs, foot);
            if !picture.state[rs].down {
                other_steps(picture, rs, foot, card.w >= ROOMY);
            }
        }
    }
}

fn main_step(picture: &mut Picture, rs: ReplicasetId, foot: Rect) {
    let state = picture.state;
    let step = if state[rs].down { Some(Step::Restart(rs)) } else { chore(picture.rules, state, rs) };
    if let Some(step) = step {
        let label = match step {
            Step::Restart(_) => "Restart",
            Step::Recover(_) => "Recover",
            Step::Expire(_) => "Expire",
            _ => "Run GC",
        };
        picture.scene.button(picture.moment, foot.corner(), &Offer::new(label, step.to_string()));
    } else if state[rs].is(Status::Active) {
        let others = state.ids().filter(|&to| to != rs);
        let offers = others.map(|to| Offer::new(format!("Send to {to}"), Step::Send(rs, to).to_string())).collect();
        let frame = Rect { w: Scene::button_width(SEND), ..foot };
        picture.menu(format!("send {rs}"), frame, SEND, &format!("Send the bucket from {rs}"), offers);
    }
}

fn other_steps(picture: &mut Picture, rs: ReplicasetId, foot: Rect, roomy: bool) {
    let state = picture.state;
    let rows = (0..picture.rules.row_names).map(RowId).filter(|_| state[rs].is(Status::Active));
    let steps = [Step::Crash(rs)].into_iter().chain(rows.map(|row| edit(state, row, rs))).chain(repairs(state, rs));
    let offers = steps.map(Step::offer).collect();
    let (label, width) = if roomy { ("More ▾", Scene::button_width("More ▾")) } else { ("▾", 24) };
    let frame = Rect { x: foot.right() - width, w: width, ..foot };
    picture.menu(format!("more {rs}"), frame, label, &format!("More steps on {rs}"), offers);
}
