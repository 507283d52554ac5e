//! The models in `static/models`.

/// A model to start from. Its id and title are those of its `model` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub id: &'static str,
    pub title: &'static str,
    /// Its lesson's, in a sentence.
    pub summary: &'static str,
    pub text: &'static str,
    /// A short lesson, as TOML. It names its model as `ID.fault`.
    pub lesson: &'static str,
}

macro_rules! example {
    ($id:literal, $title:literal, $summary:literal) => {
        Example {
            id: $id,
            title: $title,
            summary: $summary,
            text: include_str!(concat!("../../../static/models/", $id, ".fault")),
            lesson: include_str!(concat!("../../../static/models/", $id, ".toml")),
        }
    };
}

/// A small model with comments that say what goes where.
pub const SKELETON: &str = include_str!("../../../static/models/skeleton.fault");

/// The simplest comes first.
pub fn examples() -> &'static [Example] {
    &[
        example!(
            "lease-lock",
            "A late write outlives its lease",
            "Why a lock with a timeout cannot protect a store by itself."
        ),
        example!("outbox", "An order is saved, and its event is not", "Why two writes to two systems need an outbox."),
        example!(
            "two-phase-commit",
            "A coordinator forgets what it decided",
            "Why two-phase commit writes its decision down before it tells anyone."
        ),
        example!("leader-election", "A server forgets its vote", "Why a vote must be on disk before it is sent."),
        example!(
            "vshard-transfer",
            "A stray message doubles a bucket",
            "The built-in vshard bug, on a model that you can edit."
        ),
        example!(
            "vshard-master-switch",
            "A new master has not heard that the bucket left",
            "How a lagging replica brings a bucket back to life."
        ),
        example!(
            "pulsar-stale-read",
            "A stale read strands a subscription",
            "How one flag for two reads stops a consumer for ever."
        ),
    ]
}
