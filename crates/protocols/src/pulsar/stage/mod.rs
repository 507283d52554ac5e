//! Pulsar: the consumers and entries, the cursor with its one op, the ledger's queue, and the timer's checks.

mod check;
mod consumers;
mod cursor;
mod entries;
mod queue;
mod timers;

use crate::pulsar::model::{Lock, Outcome, Pulsar, State, Step};
use faultscope_engine::Moment;
use faultscope_engine::{Last, Offer, Tone, View};
use faultscope_scene::Brief;
use faultscope_scene::{BUTTON_HEIGHT, Font, Look, Point, Rect, Scene};

/// From this width on, the picture has two columns.
const WIDE: i32 = 680;
/// The room for a section's title and buttons.
const HEADER: i32 = BUTTON_HEIGHT + 5;
const GUTTER: i32 = 12;
const PADDING: i32 = 12;
/// The room between the cursor and the timer, which the checks' arrows cross.
const ARROW_GAP: i32 = 26;
const NOTE: Font = Font::SMALL.size(11);

/// The scene so far, and what its sections share.
struct Picture<'a> {
    scene: Scene,
    view: &'a dyn View,
    rules: &'a Pulsar,
    state: &'a State,
    /// What the step that led here did.
    outcome: Outcome,
    places: Places,
}

/// Each section's card. Things travel between them, so all are placed before any is drawn.
#[derive(Clone, Copy)]
struct Places {
    consumers: Rect,
    entries: Rect,
    cursor: Rect,
    queue: Rect,
    timers: Rect,
    check: Rect,
}

impl Places {
    fn new(width: i32, consumers: i32) -> Places {
        let wide = width >= WIDE;
        let left = if wide { (width * 56 / 100).min(width - 330 - GUTTER) } else { width };
        let below = |above: Rect, gap: i32, height: i32| Rect::new(0, above.bottom() + gap, left, height);
        let second = |first: Rect, gap: i32, height: i32| match wide {
            true => Rect::new(left + GUTTER, first.y, width - left - GUTTER, height),
            false => below(first, gap, height),
        };
        let gap = GUTTER + HEADER;
        let consumers = Rect::new(0, HEADER, left, consumers::height(left, consumers));
        let entries = second(consumers, gap, entries::HEIGHT);
        // In one column the queue comes first, so that the arrows from the timer to the op stay short.
        let (cursor, queue) = if wide {
            let cursor = below(consumers, gap, cursor::HEIGHT);
            (cursor, second(cursor, gap, cursor::HEIGHT))
        } else {
            let queue = below(entries, gap, cursor::HEIGHT);
            (below(queue, gap, cursor::HEIGHT), queue)
        };
        let timers = below(cursor, ARROW_GAP, if wide { check::HEIGHT } else { timers::HEIGHT });
        Places { consumers, entries, cursor, queue, timers, check: second(timers, 0, check::HEIGHT) }
    }
}

pub fn draw(moment: &Moment<Pulsar>, brief: &Brief) -> Scene {
    let (view, width) = (moment, brief.size.width);
    let rules = &*moment.rules;
    let places = Places::new(width, rules.consumers.into());
    let outcome = if let Last::Took(_, outcome) = moment.last { outcome } else { Outcome::Done };
    let mut picture = Picture { scene: Scene::new(width), view, rules, state: &moment.state, outcome, places };
    picture.consumers();
    picture.entries();
    picture.cursor();
    picture.queue();
    picture.timers();
    picture.check();
    picture.scene.height = places.check.bottom() + 1;
    picture.scene
}

impl Picture<'_> {
    fn card(&mut self, key: &str, frame: Rect, tone: Tone) {
        self.scene.backdrop(format!("card {key}"), frame.corner()).rect(frame.local(), Look::Card, tone);
    }

    /// The title and buttons above a card. A lesson spotlights them with it.
    fn header(&mut self, part: &'static str, title: &str, card: Rect, buttons: &[Offer]) {
        let top = card.y - HEADER;
        self.scene.heading((card.x, top + 19), title);
        let mut x = card.right();
        for offer in buttons.iter().rev() {
            x -= Scene::button_width(&offer.label);
            self.scene.button(self.view, (x, top), offer);
            x -= 6;
        }
        self.scene.part(part, Rect::new(card.x, top, card.w, card.h + HEADER));
    }

    /// A padlock with its top left corner at `at`, while a check holds this lock.
    fn padlock(&mut self, key: &str, at: Point, lock: Lock) {
        if self.rules.lock(self.state) == Some(lock) {
            let item = self.scene.item(format!("padlock {key}"), at);
            item.path("M3 7V4.5a3 3 0 0 1 6 0V7", Tone::Warn, 2);
            item.rounded(Rect::new(0, 6, 12, 9), 2, Look::Solid, Tone::Warn);
        }
    }
}

fn offer(step: Step) -> Offer {
    Offer::step(&step)
}
