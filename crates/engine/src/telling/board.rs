//! A state as nodes and messages, for a model that has no stage of its own.

use super::offer::Offer;
use super::tone::{Status, Tone};
use crate::words::grouped;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    /// The same cards in the same order at every position of a run. A card's index is its lifeline.
    pub cards: Vec<Card>,
    /// Pairs of cards that can exchange messages, by index. They guide the layout, so they never change.
    pub links: Vec<(usize, usize)>,
    pub messages: Vec<Message>,
    /// How many more messages are in flight than are listed.
    pub more_messages: usize,
    pub lasso: Option<Lasso>,
}

/// A run whose last state leads back to an earlier one, and so goes round for ever. These are positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lasso {
    pub position: usize,
    pub start: usize,
    pub end: usize,
}

impl Lasso {
    /// A position, as people number it.
    pub fn place(position: usize) -> String {
        if position == 0 { "the start".into() } else { format!("step {}", grouped(position as u64)) }
    }
}

impl Board {
    /// The part of the stage that is the messages in flight.
    pub const MESSAGES: &str = "messages";
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub name: String,
    /// The part of the stage that it belongs to. Cards of one kind share it.
    pub part: String,
    pub tone: Tone,
    pub crashed: bool,
    pub fields: Vec<Field>,
    /// The steps that act on it.
    pub offers: Vec<Offer>,
}

impl Card {
    /// Whether a chip with this name is its card's status, and so needs no label.
    pub fn is_status(field: &str) -> bool {
        let field = field.to_lowercase();
        field == "pc" || ["state", "status", "phase", "role", "mode"].iter().any(|word| field.ends_with(word))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub value: Value,
    /// The last step changed it.
    pub changed: bool,
    pub room: Room,
}

/// What a field may come to hold. It is the same all through a run, so that the layout is too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    /// In its longest value, or a strip's longest cell.
    pub letters: usize,
    /// The most cells of a strip.
    pub cells: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    /// One of a few names, such as an enum's or another card's.
    Chip(Status),
    /// A log, queue, set or map.
    Strip {
        cells: Vec<Cell>,
        /// How many more it holds than are listed.
        more: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    /// The last step added or changed it.
    pub changed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// The same from its sending to its arrival, and unlike any other's on the board.
    pub id: String,
    /// Cards, by index.
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub text: String,
    /// Delivering it comes first.
    pub offers: Vec<Offer>,
}
