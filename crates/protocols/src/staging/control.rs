use faultscope_engine::{Offer, Tone, View};
use faultscope_scene::{Act, BUTTON_HEIGHT, Font, Look, Point, Rect, Scene};

const GAP: i32 = 4;

pub enum Control {
    Button(Offer),
    Menu { label: &'static str, name: String, offers: Vec<Offer> },
}

impl Control {
    pub fn width(&self) -> i32 {
        match self {
            Control::Button(offer) => Scene::button_width(&offer.label),
            Control::Menu { label, .. } => Scene::button_width(label) + 12,
        }
    }

    pub fn draw(self, scene: &mut Scene, view: &dyn View, at: Point) {
        let width = self.width();
        match self {
            Control::Button(offer) => {
                scene.button(view, at, &offer);
            }
            Control::Menu { label, name, offers } => {
                let item = scene.item(&name, at);
                item.rect(Rect::new(0, 0, width, BUTTON_HEIGHT), Look::Button, Tone::Plain);
                item.text((10, 18), label, Font::BUTTON);
                item.path(&format!("M{} 11l4 4l4 -4", width - 17), Tone::Plain, 2);
                item.acts(Act::Menu(offers), &name);
            }
        }
    }

    /// Lays controls side by side, ending at `right`. Returns the x at which the room before them ends.
    pub fn row(scene: &mut Scene, view: &dyn View, (right, y): Point, controls: Vec<Control>) -> i32 {
        let left = right - controls.iter().map(|control| control.width() + GAP).sum::<i32>();
        let mut x = left + GAP;
        for control in controls {
            let width = control.width();
            control.draw(scene, view, (x, y));
            x += width + GAP;
        }
        left
    }

    /// Lays controls one below another. Returns the bottom.
    pub fn column(scene: &mut Scene, view: &dyn View, (x, mut y): Point, controls: Vec<Control>) -> i32 {
        for control in controls {
            control.draw(scene, view, (x, y));
            y += BUTTON_HEIGHT + GAP;
        }
        y
    }
}
