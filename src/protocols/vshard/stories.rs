use super::spec::{REPORT_AND_SENT_FIRST, REPORT_FIX, SCAN_AND_SENT_FIRST, UPSTREAM_AND_OURS, UPSTREAM_FIX};
use crate::engine::spec::{Basis, Story};

const DOUBLED: &[&str] = &["data-intact", "single-owner"];
const STUCK: &[&str] = &["owned", "transfers-end"];

pub const STORIES: &[Story] = &[
    Story {
        title: "The report: a stray doubles the bucket",
        note: "The first message to rs2 hangs. rs1 takes the bucket back and moves it to rs3, and then the message \
               arrives. Also replayed on vshard 0.1.15 and 0.1.40.",
        basis: Basis::Report,
        fixes: &[],
        config: &[],
        steps: "send rs1 rs2, timeout rs1-rs2.1.a, recover rs1, send rs1 rs3, settle, arrive rs1-rs2.1.a, recover rs2",
        breaks: DOUBLED,
        cure: REPORT_FIX,
    },
    Story {
        title: "Why the cluster scan fails",
        note: "rs2 has a stray's row, rs3 has them all, and both are receiving. The scan cannot tell them apart.",
        basis: Basis::Report,
        fixes: SCAN_AND_SENT_FIRST,
        config: &[],
        steps: "send rs1 rs2, timeout rs1-rs2.1.a, recover rs1, send rs1 rs3, deliver rs1-rs3.1.a, deliver rs1-rs3.1.b, \
                arrive rs1-rs2.1.a, timeout rs1-rs3.1.last, settle",
        breaks: STUCK,
        cure: REPORT_AND_SENT_FIRST,
    },
    Story {
        title: "An expired record",
        note: "Versions help only while rs1 remembers. Its kept record expires before the stray arrives, and the bug is back.",
        basis: Basis::Model,
        fixes: REPORT_FIX,
        config: &[],
        steps: "send rs1 rs2, timeout rs1-rs2.1.a, recover rs1, send rs1 rs3, settle, expire rs1, arrive rs1-rs2.1.a, \
                recover rs2",
        breaks: DOUBLED,
        cure: UPSTREAM_FIX,
    },
    Story {
        title: "Stray data inside another transfer",
        note: "A client deletes row a. An old message slips it into the next transfer, and it is back. Replayed on 0.1.15.",
        basis: Basis::RealSystem,
        fixes: &[],
        config: &[],
        steps: "send rs1 rs2, timeout rs1-rs2.1.a, recover rs1, delete a rs1, send rs1 rs2, deliver rs1-rs2.2.b, \
                arrive rs1-rs2.1.a, deliver rs1-rs2.2.last",
        breaks: &["data-intact"],
        cure: REPORT_FIX,
    },
    Story {
        title: "The fix misses a lost last reply",
        note: "rs1 is still sending when an operator moves the bucket on, and the report compares versions only for \
               receiving. This is issue 414; it was replayed on 0.1.15, which has no versions.",
        basis: Basis::RealSystem,
        fixes: REPORT_FIX,
        config: &[],
        steps: "send rs1 rs2, deliver rs1-rs2.1.a, deliver rs1-rs2.1.b, timeout rs1-rs2.1.last, arrive rs1-rs2.1.last, \
                send rs2 rs3, deliver rs2-rs3.1.a, deliver rs2-rs3.1.b, deliver rs2-rs3.1.last, recover rs1",
        breaks: &["single-owner"],
        cure: REPORT_AND_SENT_FIRST,
    },
    Story {
        title: "Two senders wait for each other",
        note: "After the same lost reply, rs2 sends the bucket back. Both are sending, and neither ever decides.",
        basis: Basis::Model,
        fixes: REPORT_FIX,
        config: &[],
        steps: "send rs1 rs2, deliver rs1-rs2.1.a, deliver rs1-rs2.1.b, timeout rs1-rs2.1.last, arrive rs1-rs2.1.last, \
                send rs2 rs1, settle",
        breaks: STUCK,
        cure: REPORT_AND_SENT_FIRST,
    },
    Story {
        title: "Two strays vouch for each other",
        note: "rs1 (generation 3) finds generation 1 on rs2, so it does not scan, and activates beside rs3 (generation 4). \
               Replayed on vshard 0.1.42, holding bucket_recv calls back to stand for the network.",
        basis: Basis::RealSystem,
        fixes: UPSTREAM_FIX,
        config: &[],
        steps: "send rs1 rs2, timeout rs1-rs2.1.a, recover rs1, send rs1 rs2, settle, send rs2 rs1, timeout rs2-rs1.1.a, \
                recover rs2, send rs2 rs3, settle, arrive rs1-rs2.1.a, arrive rs2-rs1.1.a, recover rs1",
        breaks: DOUBLED,
        cure: UPSTREAM_AND_OURS,
    },
];
