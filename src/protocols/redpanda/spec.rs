use super::Version;
use crate::engine::Kind::{Fault, System, User};
use crate::engine::spec::{
    Basis, Bound, Fix, Origin, Preset, Property, Setting, Setup, Spec, Story, Values, Verb, When,
};

// Indexes into the spec's fixes.
pub const TRANSLATE_HWM: usize = 0;
pub const NEXT_OFFSET_DELTA: usize = 1;
pub const EXACT_EMPTY_CHECK: usize = 2;
pub const SUBTRACT_ONE: usize = 3;

// Indexes into its properties.
pub const HWM_EXACT: usize = 0;
pub const CATCHES_UP: usize = 1;

const REPORT_FIXES: &[&str] = &["translate-hwm", "next-offset-delta"];
const UPSTREAM_FIXES: &[&str] = &["translate-hwm", "next-offset-delta", "exact-empty-check"];
const TEMPTING_FIXES: &[&str] = &["translate-hwm", "subtract-one"];
const OLD_SOURCE: &[(&str, &str)] = &[("source_version", "old")];
const LEGACY_SOURCE: &[(&str, &str)] = &[("source_version", "legacy")];
/// The upgrade's election multiplies the states, so the other bounds give way.
const UPGRADE_BOUNDS: &[(&str, u8)] = &[("produce", 2), ("roll", 1), ("crash", 0)];

pub const SPEC: Spec = Spec {
    id: "redpanda",
    name: "Redpanda",
    report: "pull 9770",
    headline: "A read replica promises records that do not exist",
    symptom: "The replica's high watermark stood above the source's, and consumers never seemed to catch up.",
    idea: "Translate the exclusive end itself, and remember that stored data outlives its meaning.",
    settings: &[
        Setting {
            key: "initial_configs",
            help: "Config batches that the log starts with",
            values: Values::Number { min: 0, max: 4, default: 1 },
        },
        Setting {
            key: "source_version",
            help: "Only new runs the fixes; legacy writes no delta_offset_end",
            values: Values::Choice(Version::NAMES),
        },
        Setting { key: "replica_version", help: "Only new runs the fixes", values: Values::Choice(&["new", "old"]) },
    ],
    verbs: &[
        Verb { name: "produce", arguments: "N", kind: User, bound: Some("produce"), help: "Append N records" },
        Verb {
            name: "reconfigure",
            arguments: "",
            kind: User,
            bound: Some("reconfigure"),
            help: "Append a raft_configuration batch",
        },
        Verb { name: "roll", arguments: "", kind: User, bound: Some("roll"), help: "Close the open segment" },
        Verb {
            name: "crash",
            arguments: "leader",
            kind: Fault,
            bound: Some("crash"),
            help: "Force an election: a new term, segment and config batch",
        },
        Verb {
            name: "upgrade",
            arguments: "source|replica",
            kind: User,
            bound: Some("upgrade"),
            help: "Restart a cluster on the new version",
        },
        Verb {
            name: "upload",
            arguments: "",
            kind: System,
            bound: None,
            help: "Put the oldest closed segment in the object store",
        },
        Verb { name: "sync", arguments: "", kind: System, bound: None, help: "The replica reads the manifest" },
        Verb { name: "fetch", arguments: "", kind: System, bound: None, help: "The consumer reads from the replica" },
    ],
    fixes: &[
        Fix {
            id: "translate-hwm",
            label: "Translate the high watermark",
            origin: Origin::Report,
            help: "The replica subtracts delta_offset_end.",
            needs: None,
        },
        Fix {
            id: "next-offset-delta",
            label: "Store the next offset's delta",
            origin: Origin::Report,
            help: "The source measures delta_offset_end one past the segment.",
            needs: None,
        },
        Fix {
            id: "exact-empty-check",
            label: "Exact empty check",
            origin: Origin::Upstream,
            help: "The replica no longer takes a segment of one record for empty.",
            needs: None,
        },
        Fix {
            id: "subtract-one",
            label: "Subtract one",
            origin: Origin::Tempting,
            help: "It is one too many, so the replica reports one less.",
            needs: None,
        },
    ],
    presets: &[
        Preset { label: "The report's", fixes: REPORT_FIXES },
        Preset { label: "Upstream's", fixes: UPSTREAM_FIXES },
    ],
    properties: &[
        Property { id: "hwm-exact", label: "The high watermark is exact", when: When::Always },
        Property { id: "consumer-catches-up", label: "The consumer catches up", when: When::AtRest },
        Property { id: "no-record-skipped", label: "No record is skipped", when: When::Always },
    ],
    bounds: &[
        Bound { key: "produce", default: 4 },
        Bound { key: "reconfigure", default: 0 },
        Bound { key: "roll", default: 2 },
        Bound { key: "crash", default: 1 },
        Bound { key: "upgrade", default: 2 },
    ],
    scopes: &[
        Setup { label: "An old source", fixes: &[], config: OLD_SOURCE, bounds: UPGRADE_BOUNDS },
        Setup { label: "A legacy source", fixes: &[], config: LEGACY_SOURCE, bounds: UPGRADE_BOUNDS },
    ],
    findings: &[
        Setup::of("No fix", &[]),
        Setup::of("Translate only", &["translate-hwm"]),
        Setup::of("Next offset's delta only", &["next-offset-delta"]),
        Setup::of("The report's", REPORT_FIXES),
        Setup::of("Upstream's", UPSTREAM_FIXES),
        Setup::of("Translate, subtract one", TEMPTING_FIXES),
        Setup { label: "Upstream's, old source", fixes: UPSTREAM_FIXES, config: OLD_SOURCE, bounds: UPGRADE_BOUNDS },
    ],
    stories: STORIES,
    lessons: &[
        ("phantom-lag", "The lag that never clears"),
        ("beyond-the-fix", "Old data, new meaning"),
        ("break-it", "Break it yourself"),
        ("fewest-fixes", "The fewest fixes"),
    ],
    glossary: &[
        ("partition", "One ordered log of a topic's records."),
        ("Raft", "The protocol by which a partition's servers elect a leader and agree on one log."),
        ("log offset", "A position in the Raft log. Records and Redpanda's own batches each take one."),
        ("Kafka offset", "The position that clients see. It counts records only: log offset minus delta."),
        ("delta", "How many non-data batches lie below a log offset. The offset itself is not counted."),
        ("non-data batch", "Something that Redpanda writes to the log for itself. Clients never see it."),
        ("config batch", "A non-data batch, raft_configuration, written at an election or a change of servers."),
        ("archival batch", "A non-data batch, archival_metadata, that notes an upload."),
        ("high watermark", "The Kafka offset one past the last record that can be read. HWM for short."),
        ("segment", "A stretch of the log, kept as one file. Only a closed one is uploaded."),
        ("object store", "Storage such as S3, to which the source uploads its segments."),
        ("manifest", "The object store's list of uploaded segments, with an entry for each."),
        ("committed_offset", "In a manifest entry, the log offset on which the segment ends."),
        (
            "delta_offset_end",
            "In a manifest entry, the delta at the segment's last offset or, once fixed, the next one.",
        ),
        ("read replica", "Another cluster, which serves the topic from the object store alone."),
        ("consumer", "A client that reads records in order."),
        ("lag", "The high watermark minus the consumer's position: how much seems left to read."),
        ("phantom", "An offset below the reported high watermark at which there is no record."),
    ],
    parts: &["log", "offsets", "manifest", "replica", "consumer"],
    simplified: &[
        "One partition, where writes commit at once and uploads succeed. No retention, compaction, merged segments or stale leader.",
        "An upload publishes the manifest too. A real manifest can follow later, so a real upgrade can take longer to heal.",
        "Each non-data batch takes one offset, and there are two types. Real ones can take several, and there are more types.",
        "No transactions. Their markers use up Kafka offsets, so they add nothing to the delta.",
        "A fetch has no size limit and stops at the reported high watermark; a real one stops there only for read_committed.",
        "The consumer starts at 0. Starting at the reported end, it would also miss the records that fill the phantom offsets.",
        "The report draws every non-data batch as a config batch. That 141 is an election's and 142 an upload's is our reading.",
    ],
    sources: &[
        ("The report: pull 9770", "https://github.com/redpanda-data/redpanda/pull/9770"),
        ("Issue 9513", "https://github.com/redpanda-data/redpanda/issues/9513"),
        ("Issue 6815: 15008 against 15000", "https://github.com/redpanda-data/redpanda/issues/6815"),
        ("The exact empty check, 92cbc1a231", "https://github.com/redpanda-data/redpanda/commit/92cbc1a231"),
    ],
    calculator: None,
};

const DIAGRAM: &str = "reconfigure, produce 137, reconfigure, reconfigure, crash leader, settle";
const WRONG_WATERMARK: &[&str] = &["consumer-catches-up", "hwm-exact"];

const STORIES: &[Story] = &[
    Story {
        title: "The report: 141 for 137 records",
        note: "The report's diagram. Switch on its two fixes in turn, and watch the replica's sum.",
        basis: Basis::Report,
        fixes: &[],
        config: &[],
        steps: DIAGRAM,
        breaks: WRONG_WATERMARK,
        cure: REPORT_FIXES,
    },
    Story {
        title: "Old data on a new replica",
        note: "The replica has the fixes, but an old source wrote the entry. No switch changes a number already stored.",
        basis: Basis::Report,
        fixes: REPORT_FIXES,
        config: OLD_SOURCE,
        steps: DIAGRAM,
        breaks: WRONG_WATERMARK,
        cure: &[],
    },
    Story {
        title: "A rolling upgrade heals it",
        note: "Upgrading the replica takes 141 to 138. The upgraded source's first entry takes it to 137.",
        basis: Basis::Source,
        fixes: REPORT_FIXES,
        config: &[("source_version", "old"), ("replica_version", "old")],
        steps: "reconfigure, produce 137, reconfigure, reconfigure, crash leader, settle, upgrade replica, \
                upgrade source, settle",
        breaks: &[],
        cure: &[],
    },
    Story {
        title: "A segment of one record is skipped",
        note: "With the report's fixes, such a segment looks empty, and a read that runs through it jumps the record.",
        basis: Basis::Source,
        fixes: REPORT_FIXES,
        config: &[],
        steps: "produce 3, roll, produce 1, reconfigure, roll, produce 2, roll, settle",
        breaks: &["no-record-skipped"],
        cure: UPSTREAM_FIXES,
    },
    Story {
        title: "Why subtracting one is wrong",
        note: "It gives 137 for the diagram. Then a segment ends on a record, and that record is hidden.",
        basis: Basis::Model,
        fixes: TEMPTING_FIXES,
        config: &[],
        steps: "reconfigure, produce 137, reconfigure, reconfigure, crash leader, settle, produce 3, roll, settle",
        breaks: WRONG_WATERMARK,
        cure: REPORT_FIXES,
    },
    Story {
        title: "A legacy entry cannot be translated",
        note: "A source from before v22.3 stores no delta_offset_end, so the fixed replica has nothing to subtract.",
        basis: Basis::Source,
        fixes: UPSTREAM_FIXES,
        config: LEGACY_SOURCE,
        steps: DIAGRAM,
        breaks: WRONG_WATERMARK,
        cure: &[],
    },
    Story {
        title: "The gap grows: 15008 for 15000",
        note: "The two figures of issue 6815. Every upload widens the gap; eight equal segments are one way to get them.",
        basis: Basis::Model,
        fixes: &[],
        config: &[],
        steps: "repeat 8: produce 1875; roll; settle",
        breaks: WRONG_WATERMARK,
        cure: REPORT_FIXES,
    },
];
