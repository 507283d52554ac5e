use crate::engine::Kind::{self, Fault, System, User};
use crate::engine::spec::{Bound, Fix, Origin, Preset, Property, Setting, Setup, Spec, Values, Verb, When};

pub const REPORT_FIX: &[&str] = &["versions", "keep-records", "check-data-version"];
pub const REPORT_AND_SENT_FIRST: &[&str] = &["versions", "keep-records", "check-data-version", "sent-first"];
pub const UPSTREAM_FIX: &[&str] = &["versions", "check-data-version", "sent-first", "scan-generations"];
pub const UPSTREAM_AND_OURS: &[&str] =
    &["versions", "check-data-version", "sent-first", "scan-generations", "scan-if-older"];
pub const SCAN_AND_SENT_FIRST: &[&str] = &["scan-cluster", "sent-first"];
const REBALANCER: &[(&str, &str)] = &[("mover", "rebalancer")];

pub const SPEC: Spec = Spec {
    id: "vshard",
    name: "vshard",
    report: "issue 214",
    headline: "A stray message doubles a bucket",
    symptom: "Two replicasets own one bucket, and one has only part of its data. It was found by thinking, not seen.",
    idea: "A timeout does not cancel a message, and \"no record\" proves nothing once records can be forgotten.",
    settings: &[
        Setting {
            key: "replicasets",
            help: "Replicasets, named rs1, rs2, …",
            values: Values::Number { min: 2, max: 5, default: 3 },
        },
        Setting {
            key: "rows",
            help: "Rows at the start, named a, b, …; one more can be written",
            values: Values::Number { min: 0, max: 4, default: 2 },
        },
        Setting {
            key: "mover",
            help: "An operator sends at any time; the rebalancer waits for calm",
            values: Values::Choice(&["manual", "rebalancer"]),
        },
        Setting {
            key: "tie",
            help: "What the cluster scan does when it finds only other receiving records",
            values: Values::Choice(&["wait", "activate", "discard"]),
        },
    ],
    verbs: &[
        verb("send", "FROM TO", User, Some("send"), "Start to move the bucket"),
        verb("write", "ROW RS", User, Some("edit"), "Add a row on an owner"),
        verb("delete", "ROW RS", User, Some("edit"), "Delete a row on an owner"),
        verb("restart", "RS", User, None, "Bring a crashed replicaset back"),
        verb("timeout", "MSG", Fault, Some("timeout"), "The sender stops waiting, and the message becomes a stray"),
        verb("arrive", "MSG", Fault, None, "A stray reaches its receiver"),
        verb("lose", "MSG", Fault, Some("lose"), "The network drops a message"),
        verb("crash", "RS", Fault, Some("crash"), "Stop a replicaset; its record and rows stay"),
        verb("expire", "RS", Fault, Some("expire"), "Delete a kept record"),
        verb("deliver", "MSG", System, None, "An awaited message is received and answered"),
        verb("recover", "RS", System, None, "Ask the other end, and settle an unfinished transfer"),
        verb("gc", "RS", System, None, "Collect a sent or garbage bucket"),
    ],
    fixes: &[
        Fix {
            id: "versions",
            label: "Version each send",
            origin: Origin::Report,
            help: "A higher number on the sender proves that a receiving copy is stale.",
            needs: None,
        },
        Fix {
            id: "keep-records",
            label: "Keep garbage records",
            origin: Origin::Report,
            help: "GC leaves the record, so its version is remembered. Never shipped.",
            needs: Some("versions"),
        },
        Fix {
            id: "check-data-version",
            label: "Check each message's version",
            origin: Origin::Report,
            help: "Refuse a message that belongs to another transfer.",
            needs: Some("versions"),
        },
        Fix {
            id: "scan-cluster",
            label: "Scan the cluster",
            origin: Origin::Tempting,
            help: "Ask everyone before activating a receiving bucket. The report rejects it.",
            needs: None,
        },
        Fix {
            id: "sent-first",
            label: "Mark sent first",
            origin: Origin::Upstream,
            help: "The sender lets go before the receiver takes over (0.1.24).",
            needs: None,
        },
        Fix {
            id: "scan-generations",
            label: "Scan for the newest version",
            origin: Origin::Upstream,
            help: "If the other end has no record, find the highest version in the cluster (0.1.41).",
            needs: Some("versions"),
        },
        Fix {
            id: "scan-if-older",
            label: "Scan on an older version too",
            origin: Origin::Ours,
            help: "Also scan when the other end's record is older than one's own. Not upstream.",
            needs: Some("scan-generations"),
        },
    ],
    presets: &[
        Preset { label: "Cluster scan", fixes: &["scan-cluster"] },
        Preset { label: "The report's", fixes: REPORT_FIX },
        Preset { label: "Upstream's", fixes: UPSTREAM_FIX },
    ],
    properties: &[
        Property { id: "single-owner", label: "At most one owner", when: When::Always },
        Property { id: "data-intact", label: "An owner has the right rows", when: When::Always },
        Property { id: "owned", label: "The bucket has an owner", when: When::AtRest },
        Property { id: "transfers-end", label: "Every transfer ends", when: When::AtRest },
    ],
    bounds: &[
        Bound { key: "send", default: 4 },
        Bound { key: "timeout", default: 2 },
        Bound { key: "edit", default: 0 },
        Bound { key: "crash", default: 0 },
        Bound { key: "lose", default: 0 },
        Bound { key: "expire", default: 0 },
    ],
    scopes: &[
        Setup { label: "Only the rebalancer sends", fixes: &[], config: REBALANCER, bounds: &[] },
        Setup { label: "A client edit", fixes: &[], config: &[], bounds: &[("send", 2), ("timeout", 1), ("edit", 1)] },
        Setup { label: "A record expires", fixes: &[], config: &[], bounds: &[("expire", 1)] },
    ],
    findings: &[
        Setup::of("No fix", &[]),
        Setup::of("Sent first", &["sent-first"]),
        Setup::of("Cluster scan", &["scan-cluster"]),
        Setup::of("Cluster scan + sent first", SCAN_AND_SENT_FIRST),
        Setup::of("The report's", REPORT_FIX),
        Setup { label: "The report's, rebalancer only", fixes: REPORT_FIX, config: REBALANCER, bounds: &[] },
        Setup::of("The report's + sent first", REPORT_AND_SENT_FIRST),
        Setup {
            label: "The report's + sent first, one expiry",
            fixes: REPORT_AND_SENT_FIRST,
            config: &[],
            bounds: &[("expire", 1)],
        },
        Setup::of("The report's + sent first, no kept records", &["versions", "check-data-version", "sent-first"]),
        Setup::of("The report's + sent first, no message check", &["versions", "keep-records", "sent-first"]),
        Setup::of("Upstream's", UPSTREAM_FIX),
        Setup::of("Upstream's + scan if older", UPSTREAM_AND_OURS),
    ],
    stories: super::stories::STORIES,
    lessons: &[
        ("stray-message", "A stray message doubles a bucket"),
        ("beyond-the-fix", "Beyond the fix: scans, kept records and stray data"),
        ("break-it", "Break it yourself: two owners"),
        ("fewest-fixes", "Choose the fewest fixes"),
    ],
    glossary: &[
        ("bucket", "A slice of the data that vshard moves as one. Exactly one replicaset should own it."),
        ("replicaset", "A group of servers that hold the same data. Here each is one storage."),
        (
            "record",
            "A replicaset's own note on a bucket, in its _bucket space: a status, and the transfer's other end.",
        ),
        ("owner", "A replicaset whose record is active. It serves the bucket's reads and writes."),
        ("stray", "A message whose sender has stopped waiting for it. It can still arrive, at any time."),
        ("recovery", "A background task that settles an unfinished transfer by asking the other end for its record."),
        ("GC", "Garbage collection: it deletes the rows of a sent or garbage bucket, and then its record."),
        ("version", "A number in the record, raised by each send. Upstream calls it the generation."),
        ("kept record", "A garbage record with no rows, left in place so that its version is remembered."),
        ("rebalancer", "The task that moves buckets to even out load. It waits while any transfer is unfinished."),
    ],
    parts: &["replicasets", "network", "clients", "rs1", "rs2"],
    simplified: &[
        "One bucket, and one storage for each replicaset. No routers, refs, pins, replicas or master switches.",
        "A row stands for a chunk of up to 1,000 tuples, and has no value.",
        "Recovery with its scans is one instant, and so is GC. Real answers can be stale; \"holds\" says nothing of that.",
        "A stray may wait for ever, and no message is duplicated.",
        "In 0.1.15 a stray that reaches a transferring sender clears its transfer flag. Here, as in 0.1.40, it does not.",
        "In 0.1.42 a sending record whose peer is active becomes sent. Here it becomes garbage.",
    ],
    sources: &[
        ("The report: issue 214", "https://github.com/tarantool/vshard/issues/214"),
        ("A lost last reply: issue 414", "https://github.com/tarantool/vshard/issues/414"),
        ("vshard 0.1.15, at 15a68ab", "https://github.com/tarantool/vshard/blob/15a68ab/vshard/storage/init.lua"),
        ("vshard 0.1.42, at 0bad025", "https://github.com/tarantool/vshard/blob/0bad025/vshard/storage/init.lua"),
    ],
    calculator: None,
};

const fn verb(
    name: &'static str,
    arguments: &'static str,
    kind: Kind,
    bound: Option<&'static str>,
    help: &'static str,
) -> Verb {
    Verb { name, arguments, kind, bound, help }
}
