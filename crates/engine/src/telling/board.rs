//! A state as nodes and messages, for a model that has no stage of its own.

use super::offer::Offer;
use super::tone::{Status, Tone};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    /// The same cards in the same order at every position of a run. A card's index is its lifeline.
    pub cards: Vec<Card>,
    /// Pairs of cards that can exchange messages, by index. They guide the layout.
    pub links: Vec<(usize, usize)>,
    pub messages: Vec<Message>,
    /// How many more messages are in flight than are listed.
    pub more_messages: usize,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub value: Value,
    /// The last step changed it.
    pub changed: bool,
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
