/// A colour's meaning. Pictures pair it with a word or a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Muted,
    Accent,
    Good,
    Warn,
    Bad,
    /// One of six colours that tell things of one kind apart.
    Hue(u8),
}

/// A word for the state that something is in, and its colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub name: String,
    pub tone: Tone,
}

impl Status {
    pub fn new(name: impl Into<String>, tone: Tone) -> Status {
        Status { name: name.into(), tone }
    }
}
