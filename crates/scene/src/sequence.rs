//! The sequence diagram: the steps around the position shown, from any protocol's events.

use crate::font::Font;
use crate::geometry::{Point, Rect};
use crate::item::{Act, Item};
use crate::scene::Scene;
use crate::shape::Look;
use faultscope_engine::{Event, Replay, Status, Tone, words};

const ROWS: usize = 17;
/// How many of the rows may show steps that are still ahead.
const AHEAD: usize = 3;
const ROW: i32 = 25;
const TOP: i32 = 30;
const LABEL: Font = Font::BODY.size(11);

struct Flight {
    id: String,
    start: Point,
    to: usize,
    stray: bool,
}

/// A stretch of a lifeline in one status.
struct Shade {
    lane: usize,
    status: Status,
    top: i32,
    bottom: i32,
}

struct Diagram {
    scene: Scene,
    lanes: i32,
    flights: Vec<Flight>,
    shades: Vec<Shade>,
}

/// With `hide_future`, no step after `position` is drawn, as a lesson may be asking about it.
pub fn draw(replay: &dyn Replay, position: usize, width: i32, hide_future: bool) -> Scene {
    let last = if hide_future { position } else { (position + AHEAD).max(ROWS).min(replay.length()) };
    let first = last.saturating_sub(ROWS);
    let mut view = replay.view(first);
    let lifelines = view.lifelines();
    let mut diagram =
        Diagram { scene: Scene::new(width), lanes: lifelines.len() as i32, flights: Vec::new(), shades: Vec::new() };
    let mut y = TOP;
    for index in first..last {
        replay.advance(&mut *view);
        let events = view.events();
        let slot = index - first;
        let step = replay.step_text(index);
        let rows = events.iter().filter(|event| !matches!(event, Event::Send { .. })).count().max(1) as i32;
        let row = Rect::new(0, y, width, rows * ROW);
        for lane in 0..lifelines.len() {
            diagram.shade(lane, row, view.shade(lane));
        }
        let item = diagram.scene.insert(slot, format!("row {slot}"), row.corner());
        if index + 1 == position {
            item.rect(row.local(), Look::Tint, Tone::Accent);
        }
        item.hit_area(row.local());
        item.acts(Act::Seek(index + 1), &format!("Go to step {}: {step}", index + 1));
        if events.is_empty() {
            let text = if view.skipped() { format!("skipped: {step}") } else { step.clone() };
            let font = LABEL.tone(Tone::Muted).centred().fitted(&text, width);
            diagram.tag(format!("quiet {slot}"), (width / 2, y + ROW / 2), &text, font, None);
        }
        let mut middle = y + ROW / 2;
        let alone = events.len() == 1;
        let emptied = emptied_lane(&events);
        for (number, mut event) in events.into_iter().enumerate() {
            if let Event::Stray { text, .. } = &mut event {
                let verb = step.split(' ').next().filter(|_| alone);
                *text = format!("{} {text}", verb.unwrap_or("abandons"));
            }
            // A message that leaves as another arrives shares that one's row.
            let shares = !alone && matches!(event, Event::Send { .. });
            diagram.event(
                format!("event {slot} {number}"),
                event,
                if shares { row.bottom() - 5 } else { middle },
                !shares,
            );
            middle += if shares { 0 } else { ROW };
        }
        while let Some(index) = diagram.flights.iter().position(|flight| Some(flight.to) == emptied) {
            let flight = diagram.flights.remove(index);
            let halfway = (flight.start.0 + diagram.x(flight.to)) / 2;
            diagram.fly(&flight, (halfway, row.bottom() - ROW / 2 - 8), Tone::Bad);
        }
        diagram.scene.describe(format!("Step {}: {step}.", index + 1));
        y = row.bottom();
    }
    diagram.finish(&lifelines, y.max(TOP + 3 * ROW) + 12, first)
}

/// The lifeline that a step both befalls and drops messages to. All on the way there is lost, though the events
/// name only the first few.
fn emptied_lane(events: &[Event]) -> Option<usize> {
    let Some(&Event::Note { on, .. }) = events.first() else { return None };
    events.iter().any(|event| matches!(event, Event::Drop { to, .. } if *to == on)).then_some(on)
}

impl Diagram {
    fn x(&self, lane: usize) -> i32 {
        self.scene.width * (2 * lane as i32 + 1) / (2 * self.lanes)
    }

    fn shade(&mut self, lane: usize, row: Rect, status: Option<Status>) {
        let Some(status) = status else { return };
        match self.shades.iter_mut().find(|shade| (shade.lane, &shade.status, shade.bottom) == (lane, &status, row.y)) {
            Some(shade) => shade.bottom = row.bottom(),
            None => self.shades.push(Shade { lane, status, top: row.y, bottom: row.bottom() }),
        }
    }

    /// Text on a plate, centred on `at` as far as the edges allow.
    fn tag(&mut self, key: String, at: Point, text: &str, font: Font, border: Option<Tone>) {
        let width = (font.width(text) + 8).min(self.scene.width - 2);
        let x = (at.0 - width / 2).min(self.scene.width - width - 1).max(1);
        let item = self.scene.item(key, (x, at.1 - 9));
        match border {
            Some(tone) => item.rect(Rect::new(0, 0, width, 18), Look::Wash, tone),
            None => item.plate(Rect::new(0, 3, width, 12)),
        }
        item.text((width / 2, 13), text, font);
    }

    fn label(&mut self, key: &str, at: Point, text: &str, tone: Tone, boxed: bool) {
        let font = LABEL.tone(tone).centred().fitted(text, self.scene.width - 10);
        self.tag(format!("{key} label"), at, text, font, boxed.then_some(tone));
    }

    fn event(&mut self, key: String, event: Event, y: i32, labelled: bool) {
        match event {
            Event::Note { on, text, tone } => self.label(&key, (self.x(on), y), &text, tone, true),
            Event::Call { from, to, text, tone } => {
                let (from, to) = (self.x(from), self.x(to));
                self.label(&key, ((from + to) / 2, y - 4), &text, tone, false);
                self.under_labels(key, (0, y + 7)).arrow((from, 0), (to, 0), tone);
            }
            Event::Send { id, from, to, text } => {
                let start = (self.x(from), y + if labelled { 8 } else { 0 });
                if labelled {
                    self.label(&key, (start.0, y), &format!("send {text}"), Tone::Accent, true);
                }
                self.flights.push(Flight { id, start, to, stray: false });
            }
            Event::Stray { id, from, to, text } => {
                let flight = self.land(&id, from, to);
                self.flights.push(Flight { stray: true, ..flight });
                self.label(&key, (self.x(from), y), &text, Tone::Warn, true);
            }
            Event::Receive { id, from, to, text, tone } => {
                let flight = self.land(&id, from, to);
                let side = if to > from { -1 } else { 1 };
                let tip = (self.x(to) + 5 * side, y - 7);
                self.fly(&flight, tip, if flight.stray { Tone::Warn } else { Tone::Plain });
                self.label(&key, (tip.0 + side * (LABEL.width(&text) / 2 + 8), y + 3), &text, tone, false);
            }
            Event::Drop { id, from, to, text } => {
                let flight = self.land(&id, from, to);
                let tip = ((self.x(from) + self.x(to)) / 2, y - 8);
                self.fly(&flight, tip, Tone::Bad);
                self.label(&key, (tip.0, y), &format!("✕ {text}"), Tone::Bad, false);
            }
        }
    }

    /// Takes a message out of flight. One that left before the first row comes in from the top.
    fn land(&mut self, id: &str, from: usize, to: usize) -> Flight {
        match self.flights.iter().position(|flight| flight.id == id) {
            Some(index) => self.flights.remove(index),
            None => Flight { id: id.to_owned(), start: (self.x(from), TOP), to, stray: false },
        }
    }

    /// Adds an item beneath all but the rows' highlight.
    fn under_labels(&mut self, key: String, at: Point) -> &mut Item {
        let rows = self.scene.items.iter().take_while(|item| item.act.is_some()).count();
        self.scene.insert(rows, key, at)
    }

    fn fly(&mut self, flight: &Flight, tip: Point, tone: Tone) {
        let shaft = self.under_labels(format!("flight {}", flight.id), (0, 0)).arrow(flight.start, tip, tone);
        if flight.stray {
            shaft.dashed();
        }
    }

    fn finish(mut self, lifelines: &[String], bottom: i32, earlier: usize) -> Scene {
        for flight in std::mem::take(&mut self.flights) {
            let tip = ((flight.start.0 + self.x(flight.to)) / 2, bottom);
            self.fly(&flight, tip, if flight.stray { Tone::Warn } else { Tone::Plain });
        }
        let (width, lanes, shades) = (self.scene.width, self.lanes, std::mem::take(&mut self.shades));
        for (lane, name) in lifelines.iter().enumerate() {
            let item = self.under_labels(format!("lifeline {lane}"), (self.x(lane), 0));
            item.line((0, 22), (0, bottom), Tone::Muted, 1);
            item.text((0, 15), name, Font::BUTTON.centred().fitted(name, width / lanes - 2));
            for shade in shades.iter().filter(|shade| shade.lane == lane) {
                item.bar(Rect::new(-4, shade.top, 8, shade.bottom - shade.top), shade.status.tone);
            }
        }
        let (mut x, mut y) = (0, bottom + 20);
        for (index, Shade { status: Status { name, tone }, .. }) in shades.iter().enumerate() {
            if shades[..index].iter().any(|earlier| earlier.status.name == *name) {
                continue;
            }
            let entry = LABEL.width(name) + 24;
            if x + entry > width {
                (x, y) = (0, y + 16);
            }
            let item = self.scene.item(format!("legend {name}"), (x, y));
            item.bar(Rect::new(0, -10, 8, 12), *tone);
            item.text((12, 0), name, LABEL.tone(Tone::Muted));
            x += entry;
        }
        if earlier > 0 {
            y += 16;
            let text = format!("{} not shown", words::count(earlier as u64, "earlier step"));
            self.scene.label("earlier", (0, y), &text, LABEL.tone(Tone::Muted));
        }
        self.scene.height = y + 6;
        self.scene
    }
}
