//! Each step's button, on the row of the thing that it acts on.

use faultscope_engine::{Offer, Protocol, words};
use faultscope_scene::{BUTTON_HEIGHT, Point, Scene};

use super::layout::{CONSUMER_WITH_BUTTON, Row};
use super::picture::Picture;
use super::{check, consumers};
use crate::pulsar::model::step::{CheckLine, Step};
use crate::pulsar::words::offers::{rounds, toggle};

pub fn draw(picture: &mut Picture) {
    if !picture.brief.controls {
        return;
    }
    let (state, layout) = (picture.state, &picture.layout);
    let line = state.next_check_line().unwrap_or(CheckLine::Look);
    let rows = [
        ("entries", layout.entries, vec![Step::Publish, Step::Ack]),
        ("queue", layout.queue, vec![Step::Notify]),
        ("cursor", layout.cursor, vec![if state.op.is_some() { Step::Complete } else { Step::Read }]),
        ("check", layout.check.or(layout.timers), vec![Step::Check(line)]),
    ];
    toggles(picture);
    // The workbench dims a step that cannot happen, so that its buttons stay put, unless it ends its row.
    // A story leaves it out.
    let workbench = picture.brief.parts.is_none();
    if let Some(row) = picture.layout.consumers.filter(|_| workbench) {
        buttons(picture, "rounds", row, &[rounds(picture.rules, state)]);
    }
    for (key, row, mut steps) in rows {
        steps.retain(|&step| (workbench && step != Step::Ack) || picture.rules.check(state, step).is_ok());
        if let Some(row) = row {
            buttons(picture, key, row, &steps.into_iter().map(offer).collect::<Vec<_>>());
        }
    }
}

fn offer(step: Step) -> Offer {
    match step {
        Step::Check(line) => Offer::new(words::capitalised(check::titles(line)[0]), line.verb()),
        _ => Offer::step(&step),
    }
}

/// It keeps its key when its step changes, and with that the keyboard's focus.
fn button(picture: &mut Picture, key: String, at: Point, offer: &Offer) {
    picture.scene.button(picture.moment, at, offer);
    picture.scene.items.last_mut().expect("a button was added").key = key;
}

fn buttons(picture: &mut Picture, key: &str, row: Row, offers: &[Offer]) {
    let width: i32 = offers.iter().map(|offer| Scene::button_width(&offer.label) + 4).sum();
    let (mut x, y) = if picture.layout.narrow {
        (row.whole.right() + 4 - width, row.whole.y)
    } else {
        (row.body.right() + 8, row.body.y + (picture.layout.row_height - BUTTON_HEIGHT) / 2)
    };
    for (index, offer) in offers.iter().enumerate() {
        button(picture, format!("button {key} {index}"), (x, y), offer);
        x += Scene::button_width(&offer.label) + 4;
    }
}

fn toggles(picture: &mut Picture) {
    for consumer in picture.rules.consumer_ids() {
        let Some(card) = consumers::card(picture, consumer) else { return };
        let beside = picture.layout.consumer_width == CONSUMER_WITH_BUTTON;
        let label = match (picture.state.is_connected(consumer), card.w >= consumers::BUTTON) {
            (true, true) => "Disconnect",
            (true, false) => "Leave",
            (false, _) => "Connect",
        };
        let at = if beside {
            (card.right() + 4, card.y + (picture.layout.row_height - BUTTON_HEIGHT) / 2)
        } else {
            (card.x, card.bottom() + 4)
        };
        let offer = Offer::new(label, toggle(picture.state, consumer).to_string());
        button(picture, format!("button {consumer}"), at, &offer);
    }
}
