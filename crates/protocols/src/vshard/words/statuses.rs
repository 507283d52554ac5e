//! The word and colour for each way that a replicaset can stand. No two share a colour.

use faultscope_engine::{self as engine, Tone};
use strum::VariantArray;

use crate::vshard::model::record::{Status, Storage};

pub fn tone(status: Status) -> Tone {
    match status {
        Status::Active => Tone::Good,
        Status::Sending => Tone::Accent,
        Status::Receiving => Tone::Hue(1),
        Status::Sent => Tone::Hue(5),
        Status::Garbage => Tone::Plain,
    }
}

fn of_record(status: Status) -> engine::Status {
    engine::Status::new(status.to_string(), tone(status))
}

fn down() -> engine::Status {
    engine::Status::new("down", Tone::Bad)
}

/// `None` for one that is up and has no record.
pub fn of(storage: &Storage) -> Option<engine::Status> {
    if storage.down { Some(down()) } else { storage.status().map(of_record) }
}

/// What a chart's band can show.
pub fn all() -> Vec<engine::Status> {
    let records = Status::VARIANTS.iter().copied().map(of_record);
    [engine::Status::new("no record", Tone::Muted)].into_iter().chain(records).chain([down()]).collect()
}

/// An index into [`all`].
pub fn band(storage: &Storage) -> u64 {
    if storage.down { Status::VARIANTS.len() as u64 + 1 } else { storage.status().map_or(0, |status| status as u64) }
}
