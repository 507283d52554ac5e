//! The stage for a model that has none of its own, drawn from its [`Board`].
//!
//! The cards stand round an open space, and the messages cross that space, so no wire passes behind a card. Where
//! they stand depends only on what a board keeps all through a run, so nothing jumps from step to step.

mod arrange;
mod buttons;
mod card;
mod field;
mod form;
mod lasso;
mod messages;
mod motion;
mod seating;
mod wire;

use faultscope_engine::View;
use faultscope_engine::telling::Board;

use self::form::Form;
use self::messages::Network;
use crate::brief::Brief;
use crate::framing::Size;
use crate::scene::Scene;

/// A picture with controls is tall enough for a short menu.
const LEAST_HEIGHT: i32 = 140;

pub fn draw(view: &dyn View, brief: &Brief) -> Scene {
    let board = shown(view.board(), brief);
    let forms: Vec<Option<Form>> = board
        .cards
        .iter()
        .map(|card| brief.shows(&card.part).then(|| Form::of(card, &board, brief.controls)))
        .collect();
    let foot = if board.lasso.is_some() { lasso::HEIGHT } else { 0 };
    let layout = arrange::best(&board, &forms, Size { height: brief.size.height - foot, ..brief.size });
    // Whoever frames a story centres it. The workbench's picture is given its whole box.
    let spare = if brief.controls && brief.parts.is_none() { brief.size.height - foot - layout.height } else { 0 };
    let layout = layout.lowered(spare.max(0) / 2);
    let height = (layout.height + foot).max(if brief.controls { LEAST_HEIGHT } else { 0 });
    let mut scene = Scene { height, ..Scene::new(brief.size.width) };
    let network = Network::new(view, &board, &layout, brief.controls);
    network.draw_wires(&mut scene);
    for (index, (form, place)) in forms.iter().zip(&layout.places).enumerate() {
        if let (Some(form), Some(place)) = (form, place) {
            card::draw(&mut scene, index, form, place.frame);
            if form.has_buttons {
                buttons::draw(&mut scene, view, brief, index, form.card, place.frame);
            }
        }
    }
    network.draw_messages(&mut scene);
    if layout.space.w > 0 {
        scene.part(Board::MESSAGES, layout.space.grown(-8));
    }
    if let Some(lasso) = board.lasso {
        lasso::draw(&mut scene, lasso);
    }
    motion::direct(&mut scene, &network);
    if scene.description.is_empty() {
        scene.describe("There is nothing to show.".into());
    }
    scene
}

/// Without the links and messages of the cards that are not drawn.
fn shown(mut board: Board, brief: &Brief) -> Board {
    if !brief.shows(Board::MESSAGES) {
        return Board { cards: board.cards, lasso: board.lasso, ..Board::default() };
    }
    let drawn: Vec<bool> = board.cards.iter().map(|card| brief.shows(&card.part)).collect();
    board.links.retain(|&(one, other)| drawn[one] && drawn[other]);
    board.messages.retain(|message| message.from.iter().chain(&message.to).all(|&card| drawn[card]));
    board
}
