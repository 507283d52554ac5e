use crate::engine::Kind::{Fault, System, User};
use crate::engine::spec::{
    Basis, Bound, Fix, Origin, Preset, Property, Setting, Setup, Spec, Story, Values, Verb, When,
};

pub const CASCADE_STORY: usize = 2;

const REPORT_FIX: &[&str] = &["skip-empty-range"];
const TWO_REGIONS: &[(&str, &str)] = &[("regions", "2")];

pub const SPEC: Spec = Spec {
    id: "hbase",
    name: "HBase",
    report: "HBASE-29499",
    headline: "Replication waits for an entry that nobody wrote",
    symptom: "Replication stopped on 4 servers, and in a day and a half on all 33.",
    idea: "Waiting for \"the number before mine\" is sound only if every number is used.",
    settings: &[
        Setting {
            key: "regions",
            help: "Regions, named a, b, …",
            values: Values::Number { min: 1, max: 6, default: 1 },
        },
        Setting {
            key: "servers",
            help: "Region servers, named rs1, rs2, …",
            values: Values::Number { min: 1, max: 6, default: 2 },
        },
        Setting {
            key: "crash_while_opening",
            help: "A server can crash while a region is opening on it",
            values: Values::Flag { default: true },
        },
    ],
    verbs: &[
        Verb { name: "put", arguments: "REGION", kind: User, bound: Some("puts"), help: "Write a row" },
        Verb {
            name: "flush",
            arguments: "REGION",
            kind: User,
            bound: Some("flushes"),
            help: "Write the region's puts to a store file",
        },
        Verb {
            name: "move",
            arguments: "REGION SERVER",
            kind: User,
            bound: Some("moves"),
            help: "Close the region, to open it on another server",
        },
        Verb {
            name: "restart",
            arguments: "SERVER",
            kind: User,
            bound: Some("restarts"),
            help: "Close the server's regions, then restart it",
        },
        Verb {
            name: "recreate-peer",
            arguments: "",
            kind: User,
            bound: Some("recreates"),
            help: "Delete and add the peer, dropping the backlog",
        },
        Verb {
            name: "crash",
            arguments: "SERVER",
            kind: Fault,
            bound: Some("crashes"),
            help: "Kill the server; it comes back at once",
        },
        Verb {
            name: "open",
            arguments: "REGION SERVER",
            kind: System,
            bound: None,
            help: "Start to open the region, and write its marker",
        },
        Verb {
            name: "confirm",
            arguments: "REGION",
            kind: System,
            bound: None,
            help: "Finish opening it, and record the barrier",
        },
        Verb {
            name: "claim",
            arguments: "QUEUE SERVER",
            kind: System,
            bound: None,
            help: "Take over a dead server's queue",
        },
        Verb {
            name: "ship",
            arguments: "QUEUE",
            kind: System,
            bound: None,
            help: "Pass the queue's next entry, if the check allows",
        },
    ],
    fixes: &[
        Fix {
            id: "skip-empty-range",
            label: "Skip the empty range",
            origin: Origin::Report,
            help: "On a barrier one above the last, check the range before.",
            needs: None,
        },
        Fix {
            id: "never-increment",
            label: "Never increment",
            origin: Origin::Upstream,
            help: "On any barrier, check the range before. Proposed in PR 7191, seen unmerged; it can reorder.",
            needs: None,
        },
        Fix {
            id: "skip-check",
            label: "Skip the check",
            origin: Origin::Tempting,
            help: "Ship every entry at once, as to a peer that is not serial.",
            needs: None,
        },
        Fix {
            id: "step-over-hole",
            label: "Step over the hole",
            origin: Origin::Ours,
            help: "On any barrier, do not wait for the id just below it. Never run on HBase.",
            needs: None,
        },
    ],
    presets: &[Preset { label: "The report's", fixes: REPORT_FIX }],
    properties: &[
        Property { id: "not-stuck", label: "Replication is not stuck", when: When::AtRest },
        Property { id: "in-order", label: "Writes arrive in order", when: When::Always },
        Property { id: "nothing-lost", label: "No write is lost", when: When::Always },
    ],
    bounds: &[
        Bound { key: "puts", default: 2 },
        Bound { key: "flushes", default: 1 },
        Bound { key: "crashes", default: 2 },
        Bound { key: "moves", default: 1 },
        Bound { key: "restarts", default: 0 },
        Bound { key: "recreates", default: 1 },
    ],
    scopes: &[in_report_scope("The report's scope", &[])],
    findings: &[
        Setup::of("No fix", &[]),
        Setup::of("The report's", REPORT_FIX),
        Setup::of("Never increment", &["never-increment"]),
        Setup::of("Skip the check", &["skip-check"]),
        Setup::of("Step over the hole", &["step-over-hole"]),
        in_report_scope("No fix, in the report's scope", &[]),
        in_report_scope("The report's, in its scope", REPORT_FIX),
        in_report_scope("Never increment, in that scope", &["never-increment"]),
        in_report_scope("Skip the check, in that scope", &["skip-check"]),
        in_report_scope("Step over the hole, in that scope", &["step-over-hole"]),
    ],
    stories: STORIES,
    lessons: &[
        ("two-crashes", "Two crashes stop replication"),
        ("beyond-the-fix", "Beyond the fix"),
        ("break-it", "Break it yourself"),
        ("fewest-fixes", "Choose the fewest fixes"),
    ],
    glossary: &[
        ("region", "A slice of a table's rows. One server hosts it at a time, and it numbers its own writes."),
        ("region server", "A process that hosts regions and writes their changes to its own WAL."),
        ("WAL", "Write-ahead log: the file to which a server appends every change, for all its regions, in order."),
        (
            "peer",
            "Another cluster that receives a copy of every write. A serial peer must get each region's writes in order.",
        ),
        ("put", "A write of one row."),
        ("sequence id", "The number that a region gives to each thing it does, counting up. a/4 is id 4 of region a."),
        ("marker", "A WAL entry that holds no data, and notes that a region opened, flushed or closed."),
        (
            "barrier",
            "The id at which a region opened, kept in hbase:meta. It divides one server's ids from the next one's.",
        ),
        ("range", "The ids from one barrier up to the next: one stay of a region on a server."),
        ("openSeqNum", "The id that a region takes as it opens. It becomes a barrier, and gets no WAL entry."),
        ("pushed", "The highest id of a region that any reader has passed."),
        ("reader", "The thread that goes through one WAL in order and ships its entries to the peer."),
        ("queue", "A WAL and its reader's position in it. When a server dies, another claims its queues."),
        ("flush", "Writing a region's recent puts to a store file, so that recovery no longer needs the WAL for them."),
        ("hbase:meta", "HBase's own table of where each region is. It also holds the barriers."),
    ],
    parts: &["barriers", "servers", "peer", "blocked"],
    simplified: &[
        "One peer, table and column family, and one WAL file for each life of a server.",
        "No splits, merges, compactions, bulk loads, filters, batches, failed RPCs or barrier cleaner.",
        "Servers come back at once. Flush, close and ship are atomic, so nothing is sent twice.",
        "A real peer can be re-created at any time; here only once it is stuck.",
        "A real queue can be claimed before every region is open, which could reorder puts. That window is left out.",
    ],
    sources: &[
        ("HBASE-29499 and PR 7191", "https://github.com/apache/hbase/pull/7191"),
        ("HBASE-29501: the ids of a flush and close", "https://github.com/apache/hbase/pull/7194"),
        ("HBASE-29463", "https://github.com/apache/hbase/pull/7172"),
        ("HubSpot's branch-2.6, at f8415a94b9", "https://github.com/HubSpot/hbase"),
    ],
    calculator: Some(&super::calculator::CALCULATOR),
};

/// The report considers no flush, and no crash during an open.
const fn in_report_scope(label: &'static str, fixes: &'static [&'static str]) -> Setup {
    Setup { label, fixes, config: &[("crash_while_opening", "false")], bounds: &[("flushes", 0)] }
}

const STORIES: &[Story] = &[
    Story {
        title: "The report: two crashes",
        note: "A write, then two crashes with none between. Barriers 5 and 6 end up side by side, and id 5 has no entry.",
        basis: Basis::Report,
        fixes: &[],
        config: &[],
        steps: "put a, crash rs1, open a rs1, confirm a, crash rs1, settle, put a, settle",
        breaks: &["not-stuck"],
        cure: REPORT_FIX,
    },
    Story {
        title: "The race, won",
        note: "The same crashes, with time to settle between them. Marker 6 ships before it is a barrier, and all is well.",
        basis: Basis::Source,
        fixes: &[],
        config: &[],
        steps: "put a, crash rs1, settle, crash rs1, settle, put a, settle",
        breaks: &[],
        cure: &[],
    },
    Story {
        title: "The cascade",
        note: "Region b visits the stuck rs1 and returns. Now rs2, which never failed, is stuck too, after a wide range: \
               the shape of the report's production sample.",
        basis: Basis::Report,
        fixes: &[],
        config: TWO_REGIONS,
        steps: "put a, settle, crash rs1, open a rs1, confirm a, crash rs1, settle, put a, move b rs1, settle, put b, \
                move b rs2, settle, put b, settle",
        breaks: &["not-stuck"],
        cure: REPORT_FIX,
    },
    Story {
        title: "Re-creating the peer",
        note: "How the operators got out. Replication moves again, but the writes in the backlog are gone.",
        basis: Basis::Report,
        fixes: &[],
        config: &[],
        steps: "put a, crash rs1, open a rs1, confirm a, crash rs1, settle, put a, recreate-peer, put a, settle",
        breaks: &["nothing-lost"],
        cure: REPORT_FIX,
    },
    Story {
        title: "The fix misses a crash after a flush",
        note: "The crash comes before the flush's markers ship. Barriers are [2, 6]: no gap of 1, but id 5 has no entry.",
        basis: Basis::Source,
        fixes: REPORT_FIX,
        config: &[],
        steps: "put a, ship rs1.1, flush a, crash rs1, open a rs1, confirm a, claim rs1.1 rs1",
        breaks: &["not-stuck"],
        cure: &["step-over-hole"],
    },
    Story {
        title: "The fix misses a crash while opening",
        note: "The second crash comes between open and confirm, so barrier 5 is never recorded, and [2, 6] has no gap of 1.",
        basis: Basis::Source,
        fixes: REPORT_FIX,
        config: &[],
        steps: "put a, ship rs1.1, crash rs1, open a rs1, crash rs1, open a rs1, confirm a, claim rs1.2 rs1",
        breaks: &["not-stuck"],
        cure: &["step-over-hole"],
    },
    Story {
        title: "Never incrementing reorders",
        note: "After a crash while opening, marker 6 passes with no check at all, and a newer put overtakes put 4.",
        basis: Basis::Model,
        fixes: &["never-increment"],
        config: &[],
        steps: "put a, crash rs1, open a rs1, crash rs1, open a rs1, confirm a, claim rs1.2 rs1, ship rs1.2, ship rs1.3, \
                put a, ship rs1.3",
        breaks: &["in-order"],
        cure: &["step-over-hole"],
    },
    Story {
        title: "Skipping the check reorders",
        note: "With no check, a plain move is enough: the new server's reader runs ahead of the old one's.",
        basis: Basis::Model,
        fixes: &["skip-check"],
        config: &[],
        steps: "put a, move a rs2, open a rs2, confirm a, ship rs2.1, put a, ship rs2.1",
        breaks: &["in-order"],
        cure: REPORT_FIX,
    },
];
