use super::tone::Tone;

/// Something in the sequence diagram. Lifelines are named by index.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Note {
        on: usize,
        text: String,
        tone: Tone,
    },
    /// A message that leaves and arrives within the step.
    Call {
        from: usize,
        to: usize,
        text: String,
        tone: Tone,
    },
    /// A message leaves. It is in flight until a `Receive` or `Drop` with the same `id`.
    Send {
        id: String,
        from: usize,
        to: usize,
        text: String,
    },
    /// Nobody waits for this message any longer.
    Stray {
        id: String,
        from: usize,
        to: usize,
        text: String,
    },
    Receive {
        id: String,
        from: usize,
        to: usize,
        text: String,
        tone: Tone,
    },
    Drop {
        id: String,
        from: usize,
        to: usize,
        text: String,
    },
}

/// A message that has left and not yet arrived, with the `id` of its events.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    pub id: String,
    pub from: usize,
    pub to: usize,
    /// Nobody waits for it any longer.
    pub stray: bool,
}
