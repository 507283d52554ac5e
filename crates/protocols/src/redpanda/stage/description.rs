//! The picture in sentences.

use faultscope_engine::words::{count, or_none};

use super::picture::Picture;

pub fn write(picture: &mut Picture) {
    let Picture { rules, state, .. } = *picture;
    let (records, own) = (count(state.log.high_watermark(), "record"), count(state.log.next_delta(), "non-data batch"));
    picture.scene.describe(format!("The source's log has {records} and {own}."));
    if let Some(entry) = state.manifest.last() {
        picture.scene.describe(format!(
            "The manifest has {}. The last is for the segment {}, with a delta_offset_end of {}.",
            count(state.manifest.len() as u64, "entry"),
            entry.segment,
            or_none(entry.delta_offset_end())
        ));
    }
    picture.scene.describe(match rules.sum(state) {
        Some(sum) => format!("The replica reports a high watermark of {sum}; the correct one is {}.", sum.correct),
        None => "The replica has no entry, and reports a high watermark of 0.".into(),
    });
    picture.scene.describe(format!(
        "The consumer is at Kafka offset {} with a lag of {}, and has missed {}.",
        state.position,
        rules.lag(state),
        count(state.missed.len() as u64, "record")
    ));
}
