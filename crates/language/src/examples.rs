//! The models in `static/models`.

/// A model to start from. Its id and title are those of its `model` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub id: &'static str,
    pub title: &'static str,
    pub text: &'static str,
    /// A short lesson, as TOML. It names its model as `ID.fault`.
    pub lesson: &'static str,
}

macro_rules! example {
    ($id:literal, $title:literal) => {
        Example {
            id: $id,
            title: $title,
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
        example!("lease-lock", "A late write outlives its lease"),
        example!("outbox", "An order is saved, and its event is not"),
        example!("two-phase-commit", "A coordinator forgets what it decided"),
        example!("leader-election", "A server forgets its vote"),
        example!("vshard-transfer", "A stray message doubles a bucket"),
        example!("vshard-master-switch", "A new master has not heard that the bucket left"),
        example!("pulsar-stale-read", "A stale read strands a subscription"),
    ]
}
