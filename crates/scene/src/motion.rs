//! What a scene says about the step that led to it.

use crate::cue::Cue;
use crate::geometry::Point;
use crate::item::Item;

/// The causes of a step. All else that differs from the scene before is its effect, and is played after these.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    pub trips: Vec<Trip>,
    pub cues: Vec<Cue>,
}

/// Something that travels before anything changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub traveller: Traveller,
    /// By default, where the scene before has it.
    pub from: Option<Point>,
    /// By default, where this scene has it.
    pub to: Option<Point>,
    /// It is refused at `to`, and thrown back.
    pub bounces: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Traveller {
    /// The item with this key, in this scene or in the one before.
    Item(String),
    /// Something that neither scene has, such as a call that leaves and lands within the step.
    Courier(Item),
}
