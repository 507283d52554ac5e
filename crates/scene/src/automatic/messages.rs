//! Messages in flight. Each sits on its wire, or as near to it as the others leave room.

use faultscope_engine::telling::{Board, Message};
use faultscope_engine::words::{count, grouped};
use faultscope_engine::{Event, Tone, View};

use super::arrange::Layout;
use super::buttons;
use super::wire::Wire;
use crate::font::Font;
use crate::geometry::{Point, Rect};
use crate::item::{Act, Item};
use crate::scene::Scene;
use crate::shape::Look;

const HEIGHT: i32 = 26;
const WIDEST: i32 = 340;
const FONT: Font = Font::BODY.bold().centred();
/// For the sign on a message that can be pressed.
const SIGN: i32 = 14;
/// Where along its wire a message would rather sit, in hundredths.
const SEATS: [i32; 7] = [50, 38, 62, 28, 72, 20, 80];
/// More idle wires than this are a tangle, and none is drawn.
const MOST_LINKS: usize = 12;
const MOST_SHOWN: usize = 24;

/// A message's place in the open space.
pub struct Seat {
    pub frame: Rect,
    pub wire: Wire,
    along: i32,
}

pub struct Network<'a> {
    view: &'a dyn View,
    pub board: &'a Board,
    pub layout: &'a Layout,
    /// Those of the last step.
    pub events: Vec<Event>,
    controls: bool,
    pub seated: Vec<(&'a Message, Seat)>,
    /// The messages that the last step dropped, by id, with their text.
    pub lost: Vec<(String, String, Seat)>,
    /// Where it says how many messages have no seat.
    counter: Option<Rect>,
    taken: Vec<Rect>,
}

pub fn key(id: &str) -> String {
    format!("message {id}")
}

impl<'a> Network<'a> {
    pub fn new(view: &'a dyn View, board: &'a Board, layout: &'a Layout, controls: bool) -> Network<'a> {
        let (seated, lost, taken) = (Vec::new(), Vec::new(), Vec::new());
        let mut network =
            Network { view, board, layout, events: view.events(), controls, seated, lost, counter: None, taken };
        network.seat_all();
        if network.unseated() > 0 && layout.space.w > 0 {
            let space = layout.space;
            network.counter = Some(Rect::new(space.right() - 100, space.bottom() - 22, 96, 18));
            network.seat_all();
        }
        for event in network.events.clone() {
            if let Event::Drop { id, from, to, text } = event
                && network.joins(from, to)
                && let Some(seat) = network.seat(Some(from), Some(to), &text, SIGN)
            {
                network.lost.push((id, text, seat));
            }
        }
        network
    }

    /// Whether both cards are drawn, with an open space between them.
    pub fn joins(&self, from: usize, to: usize) -> bool {
        self.layout.space.w > 0 && self.frame(from).and(self.frame(to)).is_some()
    }

    pub fn frame(&self, card: usize) -> Option<Rect> {
        Some(self.layout.places.get(card)?.as_ref()?.frame)
    }

    /// A message has its sender's colour, or else its receiver's.
    pub fn tone(&self, from: Option<usize>, to: Option<usize>) -> Tone {
        let tones = from.into_iter().chain(to).map(|card| self.board.cards[card].tone);
        tones.into_iter().find(|&tone| tone != Tone::Plain).unwrap_or(Tone::Accent)
    }

    fn unseated(&self) -> usize {
        self.board.messages.len() - self.seated.len() + self.board.more_messages
    }

    fn sign(&self, message: &Message) -> i32 {
        if self.controls && !message.offers.is_empty() { SIGN } else { 0 }
    }

    fn seat_all(&mut self) {
        self.taken = self.counter.into_iter().collect();
        self.seated.clear();
        for message in self.board.messages.iter().take(MOST_SHOWN) {
            if let Some(seat) = self.seat(message.from, message.to, &message.text, self.sign(message)) {
                self.seated.push((message, seat));
            }
        }
    }

    fn seat(&mut self, from: Option<usize>, to: Option<usize>, text: &str, sign: i32) -> Option<Seat> {
        let (wire, space) = (Wire::between(self.layout, from, to), self.layout.space);
        // The margin leaves room for an arrowhead.
        let room =
            if space.w > 180 { space.grown(-12) } else { Rect { y: space.y + 12, h: space.h - 24, ..space.grown(-3) } };
        let width = (FONT.width(text) + 20 + sign).clamp(40, WIDEST).min(room.w);
        let centred = |(x, y): Point| {
            let x = (x - width / 2).min(room.right() - width).max(room.x);
            Rect::new(x, (y - HEIGHT / 2).min(room.bottom() - HEIGHT).max(room.y), width, HEIGHT)
        };
        let is_free = |frame: &Rect| room.w > 0 && self.taken.iter().all(|other| !other.grown(1).overlaps(*frame));
        let on_wire = |along: i32| (centred(wire.split(along).0.end()), along);
        let aside = || {
            let (x, y) = wire.split(50).0.end();
            let across = (-8..=8).flat_map(|dx| (-12..=12).map(move |dy| (x + dx * 24, y + dy * 14)));
            let distance = |frame: &Rect| (frame.centre().0 - x).pow(2) + (frame.centre().1 - y).pow(2);
            across.map(centred).filter(is_free).min_by_key(distance).map(|frame| (frame, 50))
        };
        let (frame, along) = SEATS.into_iter().map(on_wire).find(|seat| is_free(&seat.0)).or_else(aside)?;
        self.taken.push(frame);
        Some(Seat { frame, wire, along })
    }

    /// Whether a message's own wire is drawn between two cards.
    fn is_busy(&self, one: usize, other: usize) -> bool {
        let flying = self.seated.iter().filter_map(|(message, _)| message.from.zip(message.to));
        let ended = self.events.iter().filter_map(|event| match *event {
            Event::Receive { from, to, .. } | Event::Drop { from, to, .. } => Some((from, to)),
            _ => None,
        });
        flying.chain(ended).any(|ends| ends == (one, other) || ends == (other, one))
    }

    pub fn draw_wires(&self, scene: &mut Scene) {
        let links = &self.board.links;
        if links.len() <= MOST_LINKS {
            let item = scene.item("links", (0, 0));
            for &(one, other) in links.iter().filter(|link| link.0 != link.1 && !self.is_busy(link.0, link.1)) {
                item.path(&Wire::between(self.layout, Some(one), Some(other)).data(), Tone::Muted, 1).faint();
            }
        }
        for (message, seat) in &self.seated {
            let tone = self.tone(message.from, message.to);
            let (behind, ahead) = seat.wire.pulled(seat.along, seat.frame.centre());
            let item = scene.item(format!("way {}", message.id), (0, 0));
            if message.from.is_some() {
                item.path(&behind.data(), tone, 2);
                item.circle(behind.start(), 2, Look::Solid, tone);
            }
            if message.to.is_some() {
                item.curved_arrow(ahead.0, tone).dashed();
            }
        }
        for (id, _, seat) in &self.lost {
            let (behind, _) = seat.wire.pulled(seat.along, seat.frame.centre());
            scene.item(format!("lost way {id}"), (0, 0)).path(&behind.data(), Tone::Bad, 1).dashed();
        }
    }

    pub fn draw_messages(&self, scene: &mut Scene) {
        for (message, seat) in &self.seated {
            self.draw_message(scene, message, seat.frame);
        }
        for (id, text, seat) in &self.lost {
            let item = scene.item(format!("lost {id}"), seat.frame.centre());
            let sign = pill(item, text, seat.frame.w, SIGN, Look::Dashed, Tone::Bad);
            item.path(&format!("M{} -4l8 8m0 -8l-8 8", sign - 4), Tone::Bad, 2);
            scene.describe(format!("{text} was lost."));
        }
        if let Some(frame) = self.counter {
            let text = Font::SMALL.cut(&format!("+{} more", grouped(self.unseated() as u64)), frame.w);
            let (item, width) = (scene.item("more messages", (frame.right(), frame.y)), Font::SMALL.width(&text));
            item.plate(Rect::new(-width, 0, width, frame.h));
            item.text((0, 14), &text, Font::SMALL.right());
            scene.describe(format!("Not drawn: {}.", count(self.unseated() as u64, "more message")));
        }
    }

    fn draw_message(&self, scene: &mut Scene, message: &Message, frame: Rect) {
        let end = |word: &str, card: Option<usize>| card.map(|card| format!(" {word} {}", self.board.cards[card].name));
        let ends: String = end("from", message.from).into_iter().chain(end("to", message.to)).collect();
        let waits = message.offers.first().is_some_and(|delivery| !buttons::is_possible(self.view, delivery));
        scene.describe(format!("{}{ends} {}.", message.text, if waits { "must wait" } else { "is on its way" }));
        let (tone, menu) = (self.tone(message.from, message.to), buttons::menu(scene, message.offers.clone()));
        let item = scene.item(key(&message.id), frame.centre());
        let look = if waits { Look::Dashed } else { Look::Wash };
        let x = pill(item, &message.text, frame.w, self.sign(message), look, tone);
        match &message.offers[..] {
            _ if self.sign(message) == 0 => {}
            [only] => {
                item.polygon(
                    &[(x - 4, -5), (x + 4, 0), (x - 4, 5)],
                    Look::Solid,
                    if waits { Tone::Muted } else { tone },
                );
                item.acts(Act::Steps(only.steps.clone()), &format!("{} {}{ends}", only.label, message.text));
                item.dimmed = waits;
            }
            _ => {
                buttons::chevron(item, (x, 0), tone);
                item.acts(menu, &format!("Steps for {}{ends}", message.text));
            }
        }
    }
}

/// A message that leaves and lands within a step.
pub fn courier(text: &str, tone: Tone) -> Item {
    let mut item = Item::default();
    pill(&mut item, text, (FONT.width(text) + 20).min(WIDEST), 0, Look::Wash, tone);
    item
}

/// Draws round the item's own place. Returns the x of its sign.
fn pill(item: &mut Item, text: &str, width: i32, sign: i32, look: Look, tone: Tone) -> i32 {
    item.rounded(Rect::new(-width / 2, -HEIGHT / 2, width, HEIGHT), HEIGHT / 2, look, tone);
    let font = FONT.tone(tone).fitted(text, width - sign - 12);
    item.text((-sign / 2, 5), &font.cut(text, width - sign - 10), font);
    width / 2 - 14
}
