//! The source's Raft log, and the translation between its offsets and Kafka's.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchKind {
    Data,
    Configuration,
    /// The `raft_configuration` batch with which a new leader opens its term.
    Election,
    Archival,
}

impl BatchKind {
    pub fn name(self) -> &'static str {
        match self {
            BatchKind::Data => "raft_data",
            BatchKind::Configuration | BatchKind::Election => "raft_configuration",
            BatchKind::Archival => "archival_metadata",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct NonData {
    pub offset: u64,
    pub kind: BatchKind,
}

/// A stretch of the log that is not empty.
#[derive(Clone, Copy)]
pub struct Segment {
    pub base: u64,
    pub last: u64,
    /// `delta(base)`. A run has too few steps for a delta to outgrow 32 bits.
    pub delta_base: u32,
    /// `delta(last + 1)`.
    pub delta_next: u32,
    pub term: u32,
    pub ends_on_record: bool,
}

impl Segment {
    /// `delta(last)`.
    #[inline]
    pub fn delta_last(&self) -> u32 {
        self.delta_next - u32::from(!self.ends_on_record)
    }

    /// The first Kafka offset that it holds, if it holds any.
    #[inline]
    pub fn kafka_base(&self) -> u64 {
        self.base - u64::from(self.delta_base)
    }

    /// One past the last Kafka offset that it holds.
    #[inline]
    pub fn kafka_end(&self) -> u64 {
        self.last + 1 - u64::from(self.delta_next)
    }

    #[inline]
    pub fn records(&self) -> u64 {
        self.kafka_end() - self.kafka_base()
    }
}

impl std::fmt::Display for Segment {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "[{}, {}]", self.base, self.last)
    }
}

/// One non-data batch, or a longest run of adjacent records within a segment.
#[derive(Clone, Copy)]
pub struct Row {
    pub kind: BatchKind,
    pub base: u64,
    pub last: u64,
    /// The same for each of its offsets.
    pub delta: u64,
}

/// Like Redpanda's offset translator, it stores only the non-data batches. Every other offset is a record.
pub struct Log {
    pub(super) non_data: Vec<NonData>,
    pub closed: Vec<Segment>,
    pub next_offset: u64,
    pub term: u32,
}

faultscope_engine::clone_in_place!(Log { non_data, closed, next_offset, term });

impl Log {
    pub(crate) fn new(configs: u64, records: u64) -> Log {
        let mut log = Log { non_data: Vec::new(), closed: Vec::new(), next_offset: 0, term: 1 };
        for _ in 0..configs {
            log.append(BatchKind::Configuration);
        }
        log.next_offset += records;
        log
    }

    /// How many non-data offsets lie below `offset`.
    pub fn delta(&self, offset: u64) -> u64 {
        self.non_data.partition_point(|batch| batch.offset < offset) as u64
    }

    pub fn kafka(&self, offset: u64) -> u64 {
        offset - self.delta(offset)
    }

    pub fn next_delta(&self) -> u64 {
        self.non_data.len() as u64
    }

    pub fn high_watermark(&self) -> u64 {
        self.next_offset - self.next_delta()
    }

    #[inline]
    pub fn open_base(&self) -> u64 {
        self.closed.last().map_or(0, |segment| segment.last + 1)
    }

    /// The open segment, unless it is empty.
    #[inline]
    pub fn open(&self) -> Option<Segment> {
        let base = self.open_base();
        (base < self.next_offset).then(|| Segment {
            base,
            last: self.next_offset - 1,
            delta_base: self.closed.last().map_or(0, |segment| segment.delta_next),
            delta_next: self.non_data.len() as u32,
            term: self.term,
            ends_on_record: self.non_data.last().is_none_or(|batch| batch.offset + 1 < self.next_offset),
        })
    }

    /// The open segment comes after the closed ones.
    pub fn segment(&self, index: usize) -> Option<Segment> {
        if index == self.closed.len() { self.open() } else { self.closed.get(index).copied() }
    }

    /// The index of the segment in which `offset` lies.
    pub fn segment_of(&self, offset: u64) -> usize {
        self.closed.partition_point(|segment| segment.last < offset)
    }

    /// The row in which `offset` lies, if it is in the log.
    pub fn row(&self, offset: u64) -> Option<Row> {
        let segment = self.segment(self.segment_of(offset)).filter(|segment| offset <= segment.last)?;
        let delta = self.delta(offset);
        let (below, from_here) = self.non_data.split_at(delta as usize);
        Some(match from_here.first() {
            Some(batch) if batch.offset == offset => Row { kind: batch.kind, base: offset, last: offset, delta },
            next => Row {
                kind: BatchKind::Data,
                base: below.last().map_or(0, |batch| batch.offset + 1).max(segment.base),
                last: next.map_or(u64::MAX, |batch| batch.offset - 1).min(segment.last),
                delta,
            },
        })
    }

    /// Appends a non-data batch.
    #[inline]
    pub(crate) fn append(&mut self, kind: BatchKind) {
        self.non_data.push(NonData { offset: self.next_offset, kind });
        self.next_offset += 1;
    }

    /// Closes the open segment. Returns false if it is empty.
    #[inline]
    pub(crate) fn roll(&mut self) -> bool {
        let open = self.open();
        self.closed.extend(open);
        open.is_some()
    }

    /// Starts a new term. Returns whether that closed a segment.
    #[inline]
    pub(crate) fn elect(&mut self) -> bool {
        let closed = self.roll();
        self.term += 1;
        self.append(BatchKind::Election);
        closed
    }
}
