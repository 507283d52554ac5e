//! Holds what is said and drawn about Redpanda to its facts.

use faultscope_engine::Run;
use faultscope_engine::words::count;
use faultscope_protocols::CATALOG;
use faultscope_protocols::redpanda::model::{fix::Fix, property::Property, step::Verb};
use serde_json::Value;
use strum::VariantNames;

use crate::truth::{self, facts, for_states, picture, words};

const REPORT: &str = "reconfigure, produce 137, reconfigure, reconfigure, crash leader, settle";

fn play(setup: &str, steps: &str) -> Run {
    truth::play("redpanda", setup, steps)
}

fn number(facts: &Value, path: &str) -> u64 {
    facts.pointer(path).and_then(Value::as_u64).unwrap()
}

#[test]
fn the_enums_match_the_signature() {
    truth::assert_names(&CATALOG.find("redpanda").unwrap().spec, Verb::VARIANTS, Fix::VARIANTS, Property::VARIANTS);
}

#[test]
fn every_step_is_seen() {
    truth::assert_steps_are_seen("redpanda");
}

fn check_remark(facts: &Value, text: &str) {
    let (source, replica) = (number(facts, "/source/high_watermark"), number(facts, "/replica/high_watermark"));
    assert_eq!(
        text.contains(&format!("at {replica} because {} ", count(source - replica, "record"))),
        source > replica
    );
    let end = &facts["manifest"]["last_offset"];
    let last_row = facts["source"]["log"].as_array().unwrap().iter().find(|row| row["last"] == *end);
    if text.contains("ends on a record") {
        assert_eq!(last_row.unwrap()["type"], "raft_data", "{text}");
    }
    if text.contains("only records") {
        assert_eq!(last_row.unwrap()["delta"], 0, "{text}");
    }
}

#[test]
fn verdicts_and_remarks_agree_with_the_facts() {
    for_states("redpanda", 60, 30, |run| {
        let (view, facts) = (run.view(), facts(&*run.view()));
        let reported = number(&facts, "/replica/high_watermark");
        let correct = number(&facts, "/replica/correct_high_watermark");
        let (position, missed) = (number(&facts, "/consumer/position"), number(&facts, "/consumer/missed"));
        for id in view.violations().iter() {
            let alarm = view.alarm(id);
            let expected = match Property::of(id) {
                Property::HwmExact => {
                    assert_eq!(alarm.headline.ends_with("too high"), reported > correct);
                    format!("reports {reported} for {},", count(correct, "record"))
                }
                Property::ConsumerCatchesUp if position < reported => "promises Kafka".into(),
                Property::ConsumerCatchesUp => format!("{reported}, which hides"),
                Property::NoRecordSkipped => format!("never got {},", count(missed, "record")),
            };
            assert!(alarm.text.contains(&expected), "{}", alarm.text);
        }
        for id in run.spec().all_properties().without(view.violations()).without(view.unjudged()).iter() {
            let expected = match Property::of(id) {
                Property::HwmExact => format!(" {correct}, for {}.", count(correct, "record")),
                Property::ConsumerCatchesUp => format!("at {reported}, the high watermark"),
                Property::NoRecordSkipped => format!("read {},", count(position, "record")),
            };
            assert!(view.relief(id).is_none_or(|relief| relief.contains(&expected)), "{expected}");
        }
        if let Some(remark) = view.remark() {
            assert!(view.violations().is_empty() && view.next_system_step().is_none(), "{remark}");
            check_remark(&facts, &remark);
        }
        truth::assert_no_fix_is_given_away(run);
    });
}

#[test]
fn a_recipe_that_shows_no_bug_is_told_what_was_different() {
    for (setup, steps, difference) in [
        ("", "produce 15000, settle", "at 0 because 15,000 records are in the open segment"),
        ("initial_configs=0", "produce 3, roll, settle", "only records"),
        ("translate-hwm", "produce 3, roll, settle", "ends on a record"),
        ("translate-hwm subtract-one", REPORT, "happens to be right"),
    ] {
        let remark = play(setup, steps).view().remark().unwrap_or_default();
        assert!(remark.contains(difference), "{steps}: {remark}");
    }
    assert_eq!(play("translate-hwm next-offset-delta", REPORT).view().remark(), None);
}

#[test]
fn the_ruler_draws_15000_offsets_wider_than_8() {
    let scene = picture(&play("", "repeat 8: produce 1875; roll; settle"), &["consumer"]);
    let width = |key| scene.area_of(key).unwrap().w;
    assert!(words(&scene).contains(&"15,000 read") && words(&scene).contains(&"8 phantom"));
    assert!(width("kafka 0") > width("kafka 15000"));
}

#[test]
fn a_log_can_start_with_billions_of_records() {
    let run = play("translate-hwm initial_records=7000000000", "reconfigure, crash leader, settle");
    assert!(words(&picture(&run, &["replica"])).contains(&"= 7000000001"));
    assert_eq!(number(&facts(&*run.view()), "/consumer/position"), 7_000_000_000);
}
