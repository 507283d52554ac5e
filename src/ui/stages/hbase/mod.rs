use crate::engine::View;
use crate::ui::scene::{Attention, Scene};
pub fn draw(_view: &(dyn View + 'static), width: i32, _: &Attention) -> Scene {
    Scene::new(width)
}
