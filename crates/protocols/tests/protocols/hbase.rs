//! Holds what is said and drawn about HBase to its facts.

use faultscope_engine::{Event, Run, Tone};
use faultscope_protocols::CATALOG;
use faultscope_protocols::hbase::model::{checker::Fix, property::Property, step::Verb};
use serde_json::{Value, json};
use strum::VariantNames;

use crate::truth::{self, facts, for_states, picture, words};

const STUCK: &str = "put a, crash rs1, open a rs1, confirm a, crash rs1, settle, put a, settle";

fn play(setup: &str, steps: &str) -> Run {
    truth::play("hbase", setup, steps)
}

fn each<'a>(facts: &'a Value, group: &str) -> impl Iterator<Item = (&'a String, &'a Value)> {
    facts[group].as_object().unwrap().iter()
}

fn ids(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|id| id.as_u64().unwrap()).collect()
}

fn total(facts: &Value, list: &str) -> usize {
    each(facts, "regions").map(|(_, region)| ids(&region[list]).len()).sum()
}

/// The entries that a sentence names in backticks, as region and id.
fn named(sentence: &str) -> Vec<(&str, u64)> {
    let entries = sentence.split('`').skip(1).step_by(2).filter_map(|span| span.split_once('/'));
    entries.map(|(region, id)| (region, id.parse().unwrap())).collect()
}

fn has_entry(facts: &Value, region: &str, id: u64) -> bool {
    let mut entries = each(facts, "queues").flat_map(|(_, queue)| queue["wal"].as_array().unwrap());
    entries.any(|entry| entry.as_str().unwrap().starts_with(&format!("{region}/{id} ")))
}

#[test]
fn the_enums_match_the_signature() {
    truth::assert_names(&CATALOG.find("hbase").unwrap().spec, Verb::VARIANTS, Fix::VARIANTS, Property::VARIANTS);
}

#[test]
fn every_step_is_seen() {
    truth::assert_steps_are_seen("hbase");
}

fn check_stuck(facts: &Value, text: &str) {
    let blocked: Vec<_> =
        each(facts, "queues").map(|(_, queue)| &queue["blocked"]).filter(|it| !it.is_null()).collect();
    let (region, id) = named(text)[0];
    let is_root = |it: &&&Value| it["region"] == region && it["seq"] == id && it["holder"].is_null();
    let root = blocked.iter().find(is_root).unwrap_or_else(|| panic!("{text}"));
    assert!(text.contains(&format!("waits for id {},", root["needs"])), "{text}");
    assert!(text.contains(&format!("so {} reader", blocked.len())), "{text}");
    let waiting = total(facts, "waiting");
    assert!(
        text.contains(&if waiting == 0 { "no later write".into() } else { format!("and {waiting} write") }),
        "{text}"
    );
}

fn check_disorder(facts: &Value, text: &str) {
    let [(name, newer), (_, older)] = named(text)[..] else { panic!("{text}") };
    let region = &facts["regions"][name];
    let order = [ids(&region["received"]), ids(&region["waiting"])].concat();
    let turn = |id| order.iter().position(|&other| other == id).unwrap();
    assert!(older < newer && turn(newer) < turn(older), "{text}");
    assert_eq!(text.contains("still waiting"), ids(&region["waiting"]).contains(&older), "{text}");
}

fn check_loss(facts: &Value, text: &str) {
    assert!(text.contains(&format!("dropped {} write", total(facts, "lost"))), "{text}");
    assert!(named(text).iter().all(|&(name, id)| ids(&facts["regions"][name]["lost"]).last() == Some(&id)), "{text}");
}

fn check_remark(run: &Run, facts: &Value, text: &str) {
    assert!(run.view().violations().is_empty() && run.view().next_system_step().is_none(), "{text}");
    let crashes = run.steps_so_far().iter().filter(|step| step.starts_with("crash")).count();
    assert_eq!(text.contains("graceful"), crashes == 0, "{text}");
    for (region, marker) in named(text) {
        assert!(ids(&facts["regions"][region]["barriers"]).contains(&marker), "{text}");
        assert!(has_entry(facts, region, marker) && !has_entry(facts, region, marker - 1), "{text}");
    }
}

#[test]
fn verdicts_and_remarks_agree_with_the_facts() {
    for_states("hbase", 40, 40, |run| {
        let (view, facts) = (run.view(), facts(&*run.view()));
        for id in view.violations().iter() {
            let check = match Property::of(id) {
                Property::NotStuck => check_stuck,
                Property::InOrder => check_disorder,
                Property::NothingLost => check_loss,
            };
            check(&facts, &view.alarm(id).text);
        }
        for id in run.spec().all_properties().without(view.violations()).without(view.unjudged()).iter() {
            let relief = view.relief(id).unwrap();
            assert!(relief.contains(&format!("peer has {} write", total(&facts, "received"))), "{relief}");
        }
        if let Some(remark) = view.remark() {
            check_remark(run, &facts, &remark);
        }
        truth::assert_no_fix_is_given_away(run);
    });
}

#[test]
fn a_recipe_that_shows_no_bug_is_told_what_was_different() {
    for (steps, difference) in [
        ("put a, crash rs1, settle, crash rs1, settle, put a, settle", "`a/6` shipped before"),
        ("put a, flush a, settle, crash rs1, settle", "`a/6` shipped before"),
        ("put a, crash rs1, crash rs1, settle", "hosts no region"),
        ("crash rs1, open a rs1, confirm a, crash rs1, settle", "No write came first"),
        ("put a, crash rs1, open a rs1, confirm a, put a, crash rs1, settle", "a write comes between"),
        ("put a, restart rs1, open a rs1, confirm a, restart rs1, settle", "graceful restart"),
    ] {
        let remark = play("", steps).view().remark().unwrap_or_default();
        assert!(remark.contains(difference), "{steps}: {remark}");
    }
    assert_eq!(play("", "put a, settle").view().remark(), None);
    assert_eq!(play("skip-empty-range", STUCK).view().remark(), None);
}

#[test]
fn the_picture_shows_the_wait_and_the_cure() {
    let parts = ["ids", "barriers", "blocked", "peer"];
    let (stuck, cured) = (picture(&play("", STUCK), &parts), picture(&play("skip-empty-range", STUCK), &parts));
    assert!(words(&stuck).contains(&"needs 5; shipped only up to 4") && words(&stuck).contains(&"never arrives"));
    assert!(words(&cured).contains(&"needs 4, which has shipped"));
}

#[test]
fn markers_that_a_new_peer_drops_are_not_drawn_as_shipped() {
    let scene =
        picture(&play("", "put a, crash rs1, open a rs1, confirm a, crash rs1, settle, recreate-peer"), &["wals"]);
    let marker = &scene.items[scene.index_of("entry rs1.3 a/7").unwrap()];
    assert!(marker.shapes.iter().any(|shape| shape.words() == Some("dropped")));
}

#[test]
fn the_sequence_shows_the_wait_for_the_hole() {
    let run = play("", STUCK);
    let wait = Event::Note { on: 1, text: "a/6 waits for 5".into(), tone: Tone::Bad };
    assert!((1..=run.length()).any(|position| run.replay().view(position).events().contains(&wait)));
}

#[test]
fn a_filtered_write_is_waited_for_in_vain() {
    let run = play("step-over-hole", "put-from-peer a, crash rs1, settle");
    let blocked = json!({"region": "a", "seq": 6, "reason": "previous-range", "needs": 4, "holder": null});
    assert_eq!(facts(&*run.view())["queues"]["rs1.2"]["blocked"], blocked);
    assert!(run.view().alarm(Property::NotStuck.into()).text.contains("filtered out"));
}

#[test]
fn a_check_that_throws_lets_a_write_overtake() {
    let run = play("", "put a, move a rs2, open a rs2, confirm a, put a, check-fails rs2.1, ship rs2.1, settle");
    assert_eq!(facts(&*run.view())["regions"]["a"]["received"], json!([11, 4]));
}

#[test]
fn a_first_barrier_gives_the_reports_own_ids() {
    let facts = facts(&*play("first_barrier=35", STUCK).view());
    assert_eq!(facts["regions"]["a"]["barriers"], json!([35, 38, 39]));
    assert_eq!(facts["queues"]["rs1.2"]["blocked"]["needs"], 38);
}
