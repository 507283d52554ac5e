//! The lessons that come with the protocols.

use faultscope_engine::spec::{FormerBeat, LessonEntry};
use faultscope_engine::words::{self, UnknownName};
use faultscope_protocols::CATALOG;

/// Each with its id.
fn entries() -> impl Iterator<Item = (String, &'static LessonEntry)> {
    let specs = CATALOG.0.iter().map(|model| &model.spec);
    specs.flat_map(|spec| spec.editorial.lessons.iter().map(|entry| (format!("{}/{}", spec.id, entry.name), entry)))
}

/// The id of a built-in lesson, as its file spells it: `hbase/two-crashes`.
pub fn built_in_id(typed: &str) -> Result<String, UnknownName> {
    let mut ids: Vec<String> = entries().map(|(id, _)| id).collect();
    words::find("lesson", typed, &ids).map(|index| ids.swap_remove(index))
}

pub fn entry(id: &str) -> Option<&'static LessonEntry> {
    entries().find(|(known, _)| known == id).map(|(_, entry)| entry)
}

/// Its beats as format 1 numbers them. Any lesson that format 1 lacks has none.
pub fn former_beats(id: &str) -> &'static [FormerBeat] {
    entry(id).map_or(&[], |entry| &entry.former)
}

/// The beat that format 1 gave this number, from 1. A number out of range is the nearest beat.
pub fn former_beat(id: &str, number: usize) -> Option<&'static FormerBeat> {
    let beats = former_beats(id);
    beats.get(number.saturating_sub(1)).or(beats.last())
}
