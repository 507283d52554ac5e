//! Holds what the page says of vshard to its state.

use faultscope_engine::spec::Values;
use faultscope_engine::{Run, Standing, Stroke};
use faultscope_protocols::vshard::model::setup::{Fix, Mover, Property, Tie};
use faultscope_protocols::vshard::model::step::Verb;
use faultscope_protocols::{CATALOG, draw};
use faultscope_scene::{Brief, CueKind, Size, ink};
use strum::VariantNames;

use crate::claims::{self, for_positions, property};
use crate::truth::{self, facts};

const HANG: &str = "send rs1 rs2, timeout rs1-rs2.1.a, recover rs1";
const REPORT: &str =
    "send rs1 rs2, timeout rs1-rs2.1.a, recover rs1, send rs1 rs3, settle, arrive rs1-rs2.1.a, recover rs2";

fn play(setup: &str, steps: &str) -> Run {
    truth::play("vshard", setup, steps)
}

#[test]
fn the_enums_match_the_signature() {
    let spec = &CATALOG.find("vshard").unwrap().spec;
    assert!(spec.verbs.iter().map(|verb| &verb.name).eq(Verb::VARIANTS));
    assert!(spec.fixes.iter().map(|fix| &fix.id).eq(Fix::VARIANTS));
    assert!(spec.properties.iter().map(|property| &property.id).eq(Property::VARIANTS));
    for (key, names) in [("mover", Mover::VARIANTS), ("tie", Tie::VARIANTS)] {
        let setting = spec.settings.iter().find(|setting| setting.key == key).unwrap();
        assert_eq!(setting.values, Values::Choice(names.iter().map(ToString::to_string).collect()));
    }
}

#[test]
fn a_high_transfer_number_is_kept_or_refused() {
    let run = play("", "timeout rs1-rs2.70000.a");
    assert_eq!(run.replay().step_text(0), "timeout rs1-rs2.70000.a");
    assert!(run.view().skipped());
    assert!(play("", "send rs1 rs2, timeout rs1-rs2.65537.a").view().skipped());
    let error = run.view().refusal("timeout rs1-rs2.4294967296.a").unwrap_err();
    assert!(error.to_string().contains("from 1 to 4,294,967,295"), "{error}");
}

#[test]
fn a_crash_that_excuses_a_property_does_not_make_it_hold() {
    let run = play("", "send rs1 rs2, timeout rs1-rs2.1.a, crash rs2, settle");
    let view = run.view();
    for id in ["owned", "transfers-end"] {
        assert_eq!(Standing::of(property(&*view, id), run.replay(), &*view), Standing::NotJudged, "{id}");
    }
    assert!(view.remark().unwrap().contains("not judged while rs2 is down"));
}

#[test]
fn a_run_that_misses_the_bug_says_why() {
    for (steps, cause) in [
        (format!("{HANG}, send rs1 rs3, settle"), "`rs1-rs2.1.a` is still adrift"),
        (format!("{HANG}, arrive rs1-rs2.1.a, settle"), "rs1 still held the bucket"),
        (format!("{HANG}, send rs1 rs2, settle, arrive rs1-rs2.1.a"), "rs2 refused the last stray"),
        (format!("{HANG}, lose rs1-rs2.1.a"), "cannot arrive late"),
    ] {
        let remark = play("", &steps).view().remark().unwrap_or_default();
        assert!(remark.contains(cause), "{steps}: {remark}");
    }
    assert_eq!(play("", "send rs1 rs2, settle").view().remark(), None);
}

#[test]
fn the_cure_is_told_and_drawn_with_its_versions() {
    let view = play("versions keep-records", REPORT).view();
    let relief = view.relief(property(&*view, "single-owner")).unwrap();
    assert_eq!(relief, "The bucket is `active` on rs3 alone. rs2 found v2 on rs1, and discarded its v1 copy.");
    let brief = Brief::story(Size::new(700, 300), &["decision"]);
    assert_eq!(draw(&*view, &brief).description, ["v2 (rs1's answer) > v1 (rs2's record) → garbage (so rs2 becomes)."]);
}

#[test]
fn a_prediction_is_not_answered_by_the_picture() {
    let view = play("", REPORT.trim_end_matches(", recover rs2")).view();
    let brief = Brief { reasons: false, ..Brief::story(Size::new(700, 300), &["decision"]) };
    assert_eq!(
        draw(&*view, &brief).description,
        ["no record (rs1's answer) + receiving (rs2's record) → ? (so rs2 becomes)."]
    );
}

#[test]
fn an_operator_can_double_the_bucket_under_every_fix() {
    let every_fix = Fix::VARIANTS.join(" ");
    let moved = "send rs1 rs2, deliver rs1-rs2.1.a, deliver rs1-rs2.1.b, deliver rs1-rs2.1.last";
    for repair in ["force-active rs1, settle", "settle, restore rs1, settle"] {
        let view = play(&every_fix, &format!("{moved}, {repair}")).view();
        assert_eq!(facts(&*view)["owners"], serde_json::json!(["rs1", "rs2"]), "{repair}");
    }
    assert!(play("", &format!("{moved}, gc rs1, force-active rs1")).view().skipped());
}

#[test]
fn each_fault_has_its_own_cue() {
    for (steps, kind) in [
        ("crash rs2", CueKind::Crash),
        ("send rs1 rs2, timeout rs1-rs2.1.a", CueKind::Timeout),
        ("send rs1 rs2, lose rs1-rs2.1.a", CueKind::Loss),
        ("send rs1 rs2, settle", CueKind::Collect),
        (&format!("{HANG}, send rs1 rs2, settle, arrive rs1-rs2.1.a"), CueKind::Refusal),
    ] {
        let motion = draw(&*play("", steps).view(), &Brief::workbench(Size::new(890, 430))).motion;
        assert_eq!(motion.cues[0].kind, kind, "{steps}");
        assert_eq!(motion.trips.iter().any(|trip| trip.bounces), kind == CueKind::Refusal, "{steps}");
    }
}

#[test]
fn no_two_statuses_share_a_colour() {
    let run = play("", "settle");
    let Stroke::Band(statuses) = &run.replay().samples().tracks()[0].stroke else {
        panic!("the first track is a band")
    };
    let colours: std::collections::HashSet<&str> = statuses.iter().map(|status| ink(status.tone)).collect();
    assert_eq!((statuses.len(), colours.len()), (7, 7));
}

#[test]
fn what_is_said_to_hold_is_so_in_the_facts() {
    for_positions("vshard", |run| {
        let view = run.view();
        let facts = facts(&*view);
        let owners: Vec<&str> = facts["owners"].as_array().unwrap().iter().filter_map(|rs| rs.as_str()).collect();
        let mut replicasets = facts["replicasets"].as_object().unwrap().values();
        let borne_out = [
            ("single-owner", owners.len() <= 1),
            (
                "data-intact",
                !owners.is_empty()
                    && owners.iter().all(|&rs| facts["replicasets"][rs]["rows"] == facts["expected_rows"]),
            ),
            ("owned", !owners.is_empty()),
            ("transfers-end", replicasets.all(|rs| rs["status"] != "sending" && rs["status"] != "receiving")),
        ];
        for (id, is_so) in borne_out {
            let property = property(&*view, id);
            let ticked = !view.violations().has(property) && !view.unjudged().has(property);
            assert!(is_so || !ticked && view.relief(property).is_none(), "{id}: {facts}");
        }
        if let (Some(relief), [owner]) = (view.relief(property(&*view, "single-owner")), &owners[..]) {
            assert!(relief.contains(&format!("on {owner} alone")), "{relief}");
        }
        assert!(view.remark().is_none() || view.violations().is_empty());
        for message in facts["messages"].as_array().unwrap() {
            assert_eq!(view.flight(message["name"].as_str().unwrap()).unwrap().stray, message["stray"]);
        }
        claims::assert_no_fix_is_given_away(run);
        claims::assert_motion_is_calm(run);
    });
}
