use crate::engine::Kind;
use crate::engine::spec::{Bound, Fix, Origin, Preset, Property, Setting, Setup, Spec, Values, Verb, When};

pub const REPORT_FIXES: &[&str] = &["remove-on-cancel", "cancel-check", "remove-on-claim", "cursor-owns-wait"];
pub const UPSTREAM_FIXES: &[&str] = &["op-id", "register-once"];
pub const WITHOUT_CANCEL_CHECK: &[&str] = &["remove-on-cancel", "remove-on-claim", "cursor-owns-wait"];
pub const WITHOUT_LOCK: &[&str] = &["remove-on-cancel", "cancel-check", "remove-on-claim"];
pub const WITH_SKIP_RECHECK: &[&str] = &["remove-on-cancel", "cancel-check", "cursor-owns-wait", "skip-recheck"];
pub const NO_DELAY: &[(&str, &str)] = &[("check_delay_ms", "0")];

/// Each user step has a bound of its own name.
const fn user(name: &'static str, arguments: &'static str, help: &'static str) -> Verb {
    Verb { name, arguments, kind: Kind::User, bound: Some(name), help }
}

const fn system(name: &'static str, help: &'static str) -> Verb {
    Verb { name, arguments: "", kind: Kind::System, bound: None, help }
}

const fn fix(id: &'static str, label: &'static str, origin: Origin, help: &'static str) -> Fix {
    Fix { id, label, origin, help, needs: None }
}

pub const SPEC: Spec = Spec {
    id: "pulsar",
    name: "Pulsar",
    report: "pull 24551",
    headline: "The cursor that waits a thousand times",
    symptom: "A broker's heap grew until it restarted, with one cursor queued thousands of times.",
    idea: "Two pieces of state that must agree need one owner, and with pooled objects the same pointer is not the same thing.",
    settings: &[
        Setting {
            key: "consumers",
            help: "Consumers of the Failover subscription, named c1, c2, …",
            values: Values::Number { min: 1, max: 4, default: 2 },
        },
        Setting {
            key: "check_delay_ms",
            help: "managedLedgerNewEntriesCheckDelayInMillis; only zero or not matters",
            values: Values::Number { min: 0, max: 1000, default: 10 },
        },
        Setting {
            key: "recycler",
            help: "A finished op's object is used again",
            values: Values::Flag { default: true },
        },
    ],
    verbs: &[
        user("connect", "CONSUMER", "Join the subscription; the highest number is active"),
        user("disconnect", "CONSUMER", "Leave the subscription"),
        user("publish", "", "Add an entry, and turn the queue into wake-up tasks"),
        user("ack", "", "Acknowledge all that has been delivered"),
        system("read", "Read for the active consumer, or park the op"),
        system("check", "Fire the oldest timer, and look for an entry"),
        system("enqueue", "The check adds the cursor to waitingCursors"),
        system("recheck", "The check looks for an entry again"),
        system("claim", "The check tries to take the op from waitingReadOp"),
        system("notify", "Run the wake-up tasks"),
        system("complete", "Finish the read, and recycle its op"),
    ],
    fixes: &[
        fix("remove-on-cancel", "Remove on cancel", Origin::Report, "Issue 1: a cancelled wait also leaves the queue."),
        fix(
            "cancel-check",
            "Cancel the check",
            Origin::Report,
            "Issue 2: a cancelled wait drops its check, unless that has begun.",
        ),
        fix(
            "remove-on-claim",
            "Remove on claim",
            Origin::Report,
            "Issue 3: a check that wins the op also leaves the queue.",
        ),
        fix(
            "cursor-owns-wait",
            "The cursor owns the wait",
            Origin::Report,
            "One lock covers parking, checking and cancelling. Only the cursor removes itself.",
        ),
        fix("op-id", "An id for each use", Origin::Upstream, "The check compares the op's id as well as its object."),
        fix(
            "register-once",
            "Register once",
            Origin::Upstream,
            "A flag keeps a queued cursor from being queued again.",
        ),
        fix("skip-recheck", "Skip the second look", Origin::Tempting, "It causes issue 3, so once queued, just wait."),
        fix(
            "copy-position",
            "Copy the position",
            Origin::Tempting,
            "Distrust the pooled op: each check keeps the position that its op began with.",
        ),
    ],
    presets: &[
        Preset { label: "The report's", fixes: REPORT_FIXES },
        Preset { label: "Upstream's", fixes: UPSTREAM_FIXES },
    ],
    properties: &[
        Property { id: "queued-once", label: "The cursor is queued at most once", when: When::Always },
        Property { id: "no-stale-op", label: "No check takes a recycled op", when: When::Always },
        Property { id: "no-repeat", label: "No entry is sent twice", when: When::Always },
        Property { id: "no-lost-wakeup", label: "No wake-up is lost", when: When::AtRest },
    ],
    bounds: &[
        Bound { key: "connect", default: 2 },
        Bound { key: "disconnect", default: 2 },
        Bound { key: "publish", default: 2 },
        Bound { key: "ack", default: 1 },
    ],
    scopes: &[without_delay("No check delay", &[]), without_recycler("No recycler")],
    findings: &[
        Setup::of("No fix", &[]),
        Setup::of("The report's", REPORT_FIXES),
        Setup::of("The report's, less remove-on-cancel", &["cancel-check", "remove-on-claim", "cursor-owns-wait"]),
        Setup::of("The report's, less cancel-check", WITHOUT_CANCEL_CHECK),
        Setup::of("The report's, less remove-on-claim", &["remove-on-cancel", "cancel-check", "cursor-owns-wait"]),
        Setup::of("The report's, less the lock", WITHOUT_LOCK),
        Setup::of("Upstream's", UPSTREAM_FIXES),
        Setup::of("Only op-id", &["op-id"]),
        Setup::of("Only register-once", &["register-once"]),
        without_recycler("No fix, no recycler"),
        Setup::of("skip-recheck for remove-on-claim", WITH_SKIP_RECHECK),
        Setup::of("Only copy-position", &["copy-position"]),
        Setup::of("copy-position and op-id", &["op-id", "copy-position"]),
        without_delay("No fix, no delay", &[]),
        without_delay("Both removals, no delay", &["remove-on-cancel", "remove-on-claim"]),
    ],
    stories: super::stories::STORIES,
    lessons: &[
        ("waiting-cursors", "The cursor that waits a thousand times"),
        ("beyond-the-fix", "Locks, ids and two tempting fixes"),
        ("break-it", "Break it yourself"),
        ("fewest-fixes", "Choose the fewest fixes"),
    ],
    glossary: &[
        ("broker", "The Pulsar server process. Everything in this picture but the consumers is inside one broker."),
        ("topic", "A named stream of messages."),
        ("entry", "One message stored in a topic. Entries are numbered from 0."),
        ("ledger", "The broker's object for a topic's stored entries: the managed ledger."),
        ("consumer", "A client that receives a topic's entries."),
        (
            "Failover",
            "A kind of subscription in which one consumer is active and gets every entry, while the rest stand by.",
        ),
        (
            "dispatcher",
            "The part of the broker that asks the cursor for entries and sends them to the active consumer.",
        ),
        ("cursor", "A subscription's bookmark in the ledger. It does the reading."),
        ("readPosition", "The next entry that the cursor will read."),
        ("markDelete", "The last entry that has been acknowledged. After a switch, reading resumes just past it."),
        ("op", "An OpReadEntry: the object that stands for one read, with its position and its consumer."),
        ("waitingReadOp", "The cursor's slot for the one op that is parked until there is an entry to read."),
        ("waitingCursors", "The ledger's queue of cursors to wake when an entry is published."),
        ("pool", "Where a finished op's object is kept, to be used again for a later read."),
        ("check", "checkForNewEntries: a delayed task that looks for an entry, queues the cursor, and looks again."),
        ("stale", "Made for a read that has since been cancelled or has finished."),
        ("compare-and-set", "An atomic swap that happens only if a slot still holds the object expected."),
    ],
    parts: &["consumers", "entries", "cursor", "queue", "timers", "check"],
    simplified: &[
        "One durable cursor, and a pool of one object. The real pool is per thread, and need not return the same object.",
        "The highest number is the active consumer. Pulsar chooses by priority, name and hash.",
        "The failover delay (1,000 ms by default) is the gap between a switch and read. Issue 2's run needs it near 0, or a late timer.",
        "Timers fire in order and one check runs at a time; real ones may overlap. A publish appends and empties the queue in one step.",
        "Wake-ups run before completions, as they share a thread. The report's fixes depend on that; upstream's do not.",
        "A read takes every entry there is, and acks are cumulative.",
        "No permits, redelivery requests, closed cursors, terminated topics, failed reads or transactions, nor the recursion in pull 24551.",
    ],
    sources: &[
        ("The report: pull 24551", "https://github.com/apache/pulsar/pull/24551"),
        ("Upstream's fixes: pull 24569", "https://github.com/apache/pulsar/pull/24569"),
        ("Earlier work: pull 22191", "https://github.com/apache/pulsar/pull/22191"),
        ("A woken read that returns nothing: issue 23027", "https://github.com/apache/pulsar/issues/23027"),
        (
            "ManagedCursorImpl, with the report's fixes",
            "https://github.com/apache/pulsar/blob/d05fbc12718800dae7b3479c51dccdfe4c7397a3/managed-ledger/src/main/java/org/apache/bookkeeper/mledger/impl/ManagedCursorImpl.java",
        ),
    ],
    calculator: None,
};

const fn without_delay(label: &'static str, fixes: &'static [&'static str]) -> Setup {
    Setup { label, fixes, config: NO_DELAY, bounds: &[] }
}

const fn without_recycler(label: &'static str) -> Setup {
    Setup { label, fixes: &[], config: &[("recycler", "false")], bounds: &[] }
}
