use serde::Serialize;

use crate::redpanda::model::manifest::Entry;
use crate::redpanda::model::replica::Watermarks;
use crate::redpanda::model::rules::Redpanda;
use crate::redpanda::model::state::State;

#[derive(Serialize)]
pub struct Facts {
    source: SourceFacts,
    manifest: ManifestFacts,
    replica: ReplicaFacts,
    consumer: ConsumerFacts,
}

#[derive(Serialize)]
struct SourceFacts {
    version: String,
    term: u64,
    next_offset: u64,
    next_delta: u64,
    high_watermark: u64,
    log: Vec<RowFacts>,
    segments: Vec<SegmentFacts>,
}

#[derive(Serialize)]
struct RowFacts {
    r#type: &'static str,
    base: u64,
    last: u64,
    delta: u64,
    kafka: u64,
    kafka_last: u64,
}

#[derive(Serialize)]
struct SegmentFacts {
    base: u64,
    last: u64,
    term: u64,
    state: &'static str,
}

#[derive(Serialize)]
struct ManifestFacts {
    last_offset: Option<u64>,
    segments: Vec<EntryFacts>,
}

#[derive(Serialize)]
struct EntryFacts {
    base_offset: u64,
    committed_offset: u64,
    delta_offset: u64,
    delta_offset_end: Option<u64>,
    segment_term: u64,
    written_by: String,
}

#[derive(Serialize)]
struct ReplicaFacts {
    version: String,
    synced_segments: u64,
    high_watermark: u64,
    correct_high_watermark: u64,
}

#[derive(Serialize)]
struct ConsumerFacts {
    position: u64,
    lag: u64,
    missed: u64,
}

impl Facts {
    pub fn of(rules: &Redpanda, state: &State) -> Facts {
        let Watermarks { reported: high_watermark, correct: correct_high_watermark } = rules.watermarks(state);
        Facts {
            source: SourceFacts::of(state),
            manifest: ManifestFacts {
                last_offset: state.manifest.last().map(|entry| entry.segment.last),
                segments: state.manifest.iter().map(EntryFacts::of).collect(),
            },
            replica: ReplicaFacts {
                version: state.replica.to_string(),
                synced_segments: state.synced_segments as u64,
                high_watermark,
                correct_high_watermark,
            },
            consumer: ConsumerFacts {
                position: state.position,
                lag: rules.lag(state),
                missed: state.missed.len() as u64,
            },
        }
    }
}

impl SourceFacts {
    fn of(state: &State) -> SourceFacts {
        let (mut rows, mut segments) = (Vec::<RowFacts>::new(), Vec::new());
        while let Some(row) = state.log.row(rows.last().map_or(0, |row| row.last + 1)) {
            let (base, last, delta) = (row.base, row.last, row.delta);
            let (kafka, kafka_last) = (base - delta, last - delta);
            rows.push(RowFacts { r#type: row.kind.name(), base, last, delta, kafka, kafka_last });
        }
        while let Some(segment) = state.log.segment(segments.len()) {
            let state = state.segment_state(segments.len()).into();
            segments.push(SegmentFacts { base: segment.base, last: segment.last, term: segment.term.into(), state });
        }
        SourceFacts {
            version: state.source.to_string(),
            term: state.log.term.into(),
            next_offset: state.log.next_offset,
            next_delta: state.log.next_delta(),
            high_watermark: state.log.high_watermark(),
            log: rows,
            segments,
        }
    }
}

impl EntryFacts {
    fn of(entry: &Entry) -> EntryFacts {
        EntryFacts {
            base_offset: entry.segment.base,
            committed_offset: entry.segment.last,
            delta_offset: entry.segment.delta_base.into(),
            delta_offset_end: entry.delta_offset_end(),
            segment_term: entry.segment.term.into(),
            written_by: entry.written_by.to_string(),
        }
    }
}
