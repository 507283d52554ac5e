use faultscope_engine::{Args, Config, Fixes, Key, Properties, Protocol, StepError, VerbId};
use strum::VariantArray;

use super::fix::Fix;
use super::log::{BatchKind, Log};
use super::manifest::{Entry, Meaning, Version};
use super::property::Property;
use super::replica::{self, Sum, Watermarks};
use super::state::State;
use super::step::{Cluster, Step, Verb};

pub struct Redpanda {
    initial_configs: u64,
    pub initial_records: u64,
    /// The versions at the start.
    pub source: Version,
    pub replica: Version,
    pub fixes: Fixes,
}

pub enum Outcome {
    Done,
    Elected { closed_segment: bool },
    Synced { entries: usize },
    Fetched { from: u64, missed: usize },
}

pub enum Refusal {
    SegmentEmpty,
    AlreadyNew,
    NothingToUpload,
    ManifestUnchanged,
    /// The consumer has reached the lower of the two high watermarks.
    AtLimit,
}

impl Redpanda {
    /// The fixes that a cluster at this version runs.
    #[inline]
    pub fn fixes_at(&self, version: Version) -> Fixes {
        if version == Version::New { self.fixes } else { Fixes::EMPTY }
    }

    /// `None` while the replica has no entry.
    #[inline]
    pub fn sum(&self, state: &State) -> Option<Sum> {
        state.synced().last().map(|last| Sum::of(last, self.fixes_at(state.replica)))
    }

    #[inline]
    pub fn watermarks(&self, state: &State) -> Watermarks {
        self.sum(state).map(|Sum { reported, correct, .. }| Watermarks { reported, correct }).unwrap_or_default()
    }

    pub fn lag(&self, state: &State) -> u64 {
        self.watermarks(state).reported.saturating_sub(state.position)
    }

    #[inline]
    fn limit(&self, state: &State) -> u64 {
        let Watermarks { reported, correct } = self.watermarks(state);
        reported.min(correct)
    }

    #[inline]
    fn upload(&self, state: &mut State) {
        let index = state.manifest.len();
        let meaning = match state.source {
            Version::Legacy => Meaning::Absent,
            version if self.fixes_at(version).has(Fix::NextOffsetDelta) => Meaning::NextOffset,
            _ => Meaning::LastOffset,
        };
        let last_readable = state.manifest.last().map_or(0, |entry| entry.last_readable);
        let mut entry = Entry { segment: state.log.closed[index], written_by: state.source, meaning, last_readable };
        if entry.segment.records() > 0 && !entry.looks_empty(false) {
            entry.last_readable = index as u32;
        }
        state.manifest.push(entry);
        state.log.append(BatchKind::Archival);
    }

    pub fn new(config: &Config, fixes: Fixes) -> Redpanda {
        Redpanda {
            initial_configs: config.number("initial_configs"),
            initial_records: config.number("initial_records"),
            source: Version::VARIANTS[config.number("source_version") as usize],
            replica: Version::VARIANTS[config.number("replica_version") as usize],
            fixes,
        }
    }
}

impl Protocol for Redpanda {
    type State = State;
    type Step = Step;
    type Outcome = Outcome;
    type Refusal = Refusal;

    fn start(&self) -> State {
        State {
            source: self.source,
            log: Log::new(self.initial_configs, self.initial_records),
            manifest: Vec::new(),
            replica: self.replica,
            synced_segments: 0,
            position: 0,
            missed: Vec::new(),
            crashes: 0,
        }
    }

    fn parse(&self, verb: &str, args: &mut Args) -> Result<Step, StepError> {
        Step::parse(verb, args)
    }

    #[inline]
    fn verb(&self, step: Step) -> VerbId {
        Verb::from(step).into()
    }

    fn step_text(&self, step: Step) -> String {
        step.to_string()
    }

    /// Runs of records merge, so `produce 1` covers the larger counts.
    #[inline]
    fn candidates(&self, _: &State, mut offer: impl FnMut(Step)) {
        offer(Step::Produce(1));
        offer(Step::Reconfigure);
        offer(Step::Roll);
        offer(Step::Crash);
        offer(Step::Upgrade(Cluster::Source));
        offer(Step::Upgrade(Cluster::Replica));
        offer(Step::Upload);
        offer(Step::Sync);
        offer(Step::Fetch);
    }

    #[inline(always)]
    fn check(&self, state: &State, step: Step) -> Result<(), Refusal> {
        match step {
            Step::Roll if state.log.open_base() == state.log.next_offset => Err(Refusal::SegmentEmpty),
            Step::Upgrade(Cluster::Source) if state.source == Version::New => Err(Refusal::AlreadyNew),
            Step::Upgrade(Cluster::Replica) if state.replica == Version::New => Err(Refusal::AlreadyNew),
            Step::Upload if state.manifest.len() == state.log.closed.len() => Err(Refusal::NothingToUpload),
            Step::Sync if state.synced_segments == state.manifest.len() => Err(Refusal::ManifestUnchanged),
            Step::Fetch if state.position >= self.limit(state) => Err(Refusal::AtLimit),
            _ => Ok(()),
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, step: Step) -> Outcome {
        match step {
            Step::Produce(records) => state.log.next_offset += u64::from(records),
            Step::Reconfigure => state.log.append(BatchKind::Configuration),
            Step::Roll => {
                state.log.roll();
            }
            Step::Crash => {
                state.crashes += 1;
                return Outcome::Elected { closed_segment: state.log.elect() };
            }
            Step::Upgrade(Cluster::Source) => {
                state.source = Version::New;
                return Outcome::Elected { closed_segment: state.log.elect() };
            }
            Step::Upgrade(Cluster::Replica) => state.replica = Version::New,
            Step::Upload => self.upload(state),
            Step::Sync => {
                let entries = state.manifest.len() - state.synced_segments;
                state.synced_segments = state.manifest.len();
                return Outcome::Synced { entries };
            }
            Step::Fetch => {
                let (from, missed_before, limit) = (state.position, state.missed.len(), self.limit(state));
                let entries = &state.manifest[..state.synced_segments];
                state.position = replica::fetch(entries, self.fixes_at(state.replica), from, limit, &mut state.missed);
                return Outcome::Fetched { from, missed: state.missed.len() - missed_before };
            }
        }
        Outcome::Done
    }

    #[inline]
    fn next_system_step(&self, state: &State) -> Option<Step> {
        [Step::Upload, Step::Sync, Step::Fetch].into_iter().find(|&step| self.check(state, step).is_ok())
    }

    #[inline]
    fn failing(&self, state: &State) -> Properties {
        let Watermarks { reported, correct } = self.watermarks(state);
        Properties::EMPTY
            .with(Property::HwmExact, reported != correct)
            .with(Property::ConsumerCatchesUp, state.position != reported || state.position != correct)
            .with(Property::NoRecordSkipped, !state.missed.is_empty())
    }

    #[inline]
    fn key(&self, state: &State, key: &mut Key) {
        state.pack(key);
    }
}
