use super::spec::NEXT_OFFSET_DELTA;
use super::state::State;
use super::{BatchKind, Entry, Log, Meaning, Step, Version, Watermark, replica};
use faultscope_engine::Fixes;
use faultscope_engine::{Args, Config, Key, Properties, Protocol, Set, StepError, VerbId};

pub struct Redpanda {
    initial_configs: usize,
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
        if version == Version::New { self.fixes } else { Set::EMPTY }
    }

    /// `None` while the replica has no entry.
    #[inline]
    pub fn watermark(&self, state: &State) -> Option<Watermark> {
        state.synced().last().map(|last| Watermark::of(last, self.fixes_at(state.replica)))
    }

    /// The reported and the correct high watermark.
    #[inline]
    pub fn watermarks(&self, state: &State) -> (u64, u64) {
        self.watermark(state).map_or((0, 0), |watermark| (watermark.reported, watermark.correct))
    }

    pub fn lag(&self, state: &State) -> u64 {
        self.watermarks(state).0.saturating_sub(state.position)
    }

    #[inline]
    fn limit(&self, state: &State) -> u64 {
        let (reported, correct) = self.watermarks(state);
        reported.min(correct)
    }

    #[inline]
    fn upload(&self, state: &mut State) {
        let index = state.manifest.len();
        let meaning = match state.source {
            Version::Legacy => Meaning::Absent,
            version if self.fixes_at(version).has(NEXT_OFFSET_DELTA) => Meaning::NextOffset,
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
}

impl Redpanda {
    pub fn new(config: &Config, fixes: Fixes) -> Redpanda {
        Redpanda {
            initial_configs: config.number("initial_configs") as usize,
            source: Version::ALL[config.number("source_version") as usize],
            replica: Version::ALL[config.number("replica_version") as usize],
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
            log: Log::new(self.initial_configs),
            manifest: Vec::new(),
            replica: self.replica,
            synced_segments: 0,
            position: 0,
            missed: Vec::new(),
        }
    }

    fn parse(&self, verb: &str, args: &mut Args) -> Result<Step, StepError> {
        Step::parse(verb, args)
    }

    #[inline]
    fn verb(&self, step: Step) -> VerbId {
        VerbId(step.verb())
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
        offer(Step::CrashLeader);
        offer(Step::UpgradeSource);
        offer(Step::UpgradeReplica);
        offer(Step::Upload);
        offer(Step::Sync);
        offer(Step::Fetch);
    }

    #[inline(always)]
    fn check(&self, state: &State, step: Step) -> Result<(), Refusal> {
        match step {
            Step::Roll if state.log.open_base() == state.log.next_offset => Err(Refusal::SegmentEmpty),
            Step::UpgradeSource if state.source == Version::New => Err(Refusal::AlreadyNew),
            Step::UpgradeReplica if state.replica == Version::New => Err(Refusal::AlreadyNew),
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
            Step::Roll => _ = state.log.roll(),
            Step::CrashLeader => return Outcome::Elected { closed_segment: state.log.elect() },
            Step::UpgradeSource => {
                state.source = Version::New;
                return Outcome::Elected { closed_segment: state.log.elect() };
            }
            Step::UpgradeReplica => state.replica = Version::New,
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
        let (reported, correct) = self.watermarks(state);
        Set::of([
            reported != correct,
            state.position != reported || state.position != correct,
            !state.missed.is_empty(),
        ])
    }

    #[inline]
    fn key(&self, state: &State, key: &mut Key) {
        state.pack(key);
    }
}
