//! From the top: the source's log, the manifest, the replica's sum and the consumer's ruler.

mod columns;
mod manifest;
mod replica;
mod ruler;
mod strip;

use crate::redpanda::model::{Outcome, Redpanda, State, Version, holder};
use faultscope_engine::Moment;
use faultscope_engine::{Last, Offer, Tone, View};
use faultscope_scene::Brief;
use faultscope_scene::{Act, BUTTON_HEIGHT, Font, Item, Look, Point, Rect, Scene};

/// The width of a panel's title and buttons.
const GUTTER: i32 = 112;
/// Below this width, what stands side by side is stacked.
const WIDE: i32 = 640;
const PANEL_GAP: i32 = 8;
/// The room for the arrows from the manifest up to the log.
const ARROW_GAP: i32 = 24;
const NOTE: Font = Font::SMALL.size(11);
const NUMBER: Font = Font::CODE.size(12);

struct Stage<'a> {
    scene: Scene,
    view: &'a dyn View,
    rules: &'a Redpanda,
    state: &'a State,
    width: i32,
    /// The log offset under the pointer or the focus.
    pointed: Option<u64>,
    /// The entry that the last step passed over, which is kept in view.
    jumped: Option<usize>,
}

pub fn draw(moment: &Moment<Redpanda>, brief: &Brief) -> Scene {
    let (view, width) = (moment, brief.size.width);
    let attention = &brief.attention;
    let (rules, state) = (&*moment.rules, &moment.state);
    let pointed = attention.pointed.as_deref().and_then(|text| text.parse().ok());
    let pointed = pointed.filter(|&offset| offset <= state.log.next_offset);
    let jumped = match moment.last {
        Last::Took(_, Outcome::Fetched { missed: 1.., .. }) => state.missed.last(),
        _ => None,
    };
    let jumped = jumped.map(|&offset| holder(&state.manifest, offset));
    let mut stage = Stage { scene: Scene::new(width), view, rules, state, width, pointed, jumped };
    let top = stage.source_controls();
    let (columns, log_bottom) = stage.log(top, attention);
    let store = stage.manifest(log_bottom + ARROW_GAP, &columns, log_bottom);
    let replica_bottom = stage.replica(store);
    stage.scene.height = stage.consumer(replica_bottom + PANEL_GAP) + 1;
    stage.scene
}

impl Stage<'_> {
    /// The source's title and buttons. Returns their bottom.
    fn source_controls(&mut self) -> i32 {
        let mut offers = vec![
            Offer::new("Produce ▾", "produce 1"),
            Offer::new("Reconfigure", "reconfigure"),
            Offer::new("Roll", "roll"),
            Offer::new(if self.width < WIDE { "ϟ Crash" } else { "ϟ Crash leader" }, "crash leader"),
        ];
        let upgrade = Offer::new("Upgrade", "upgrade source");
        let mut title = "Source: Raft log".to_owned();
        if self.rules.source != Version::New {
            title = format!("{title} · {}", self.state.source.name());
            if self.width < WIDE {
                self.scene.button(self.view, (self.width - Scene::button_width(&upgrade.label) - 1, 1), &upgrade);
            } else {
                offers.insert(0, upgrade);
            }
        }
        self.scene.label("source title", (0, 18), &title.to_ascii_uppercase(), Font::HEADING);
        let total: i32 = offers.iter().map(|offer| Scene::button_width(&offer.label) + 6).sum();
        let (mut x, y) = if self.width < WIDE { (1, 32) } else { (self.width - total + 5, 1) };
        for offer in &offers {
            x += self.scene.button(self.view, (x, y), offer) + 6;
            if let Some(button) = self.scene.items.last_mut().filter(|_| offer.steps == "produce 1") {
                let amounts = [1, 10, 137, 1_000_000].iter().map(|records| Offer::step(&format!("produce {records}")));
                button.acts(Act::Menu(amounts.collect()), "Produce records");
            }
        }
        y + BUTTON_HEIGHT
    }

    /// A card across the stage, with its title and its system step in the gutter.
    fn panel(&mut self, part: &'static str, title: &str, step: &str, top: i32, height: i32) -> Rect {
        let frame = Rect::new(1, top, self.width - 2, height);
        self.scene.backdrop(format!("panel {part}"), frame.corner()).rect(frame.local(), Look::Card, Tone::Plain);
        self.scene.heading((11, top + 20), title);
        self.scene.button(self.view, (11, top + 30), &Offer::step(&step));
        self.scene.part(part, frame);
        frame
    }
}

/// Writes the first of `texts` that fits in `width`, if any does.
fn write_fitting(item: &mut Item, at: Point, width: i32, texts: &[&str], font: Font) {
    if let Some(text) = texts.iter().find(|text| font.width(text) <= width) {
        item.text(at, text, font);
    }
}
