//! The stage for a model that has none of its own, drawn from its [`Board`](faultscope_engine::telling::Board).

use faultscope_engine::View;

use crate::brief::Brief;
use crate::font::Font;
use crate::scene::Scene;

pub fn draw(view: &dyn View, brief: &Brief) -> Scene {
    let mut scene = Scene::new(brief.size.width);
    for card in view.board().cards.iter().filter(|card| brief.shows(&card.part)) {
        scene.height += Font::TITLE.line_height();
        scene.label(&card.name, (0, scene.height), &card.name, Font::TITLE);
    }
    scene
}
