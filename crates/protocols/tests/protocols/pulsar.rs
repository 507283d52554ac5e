//! Holds what the page says of Pulsar to its state.

use faultscope_engine::{Event, Run};
use faultscope_protocols::pulsar::model::setup::{Fix, Property};
use faultscope_protocols::pulsar::model::step::Verb;
use faultscope_protocols::{CATALOG, draw};
use faultscope_scene::{Brief, Size};
use strum::VariantNames;

use crate::claims::{self, for_positions, property};
use crate::truth::{self, facts};

fn play(setup: &str, steps: &str) -> Run {
    truth::play("pulsar", setup, steps)
}

fn description(run: &Run, part: &str) -> String {
    draw(&*run.view(), &Brief::story(Size::new(700, 300), &[part])).description.join(" ")
}

#[test]
fn the_enums_match_the_signature() {
    let spec = &CATALOG.find("pulsar").unwrap().spec;
    assert!(spec.verbs.iter().map(|verb| &verb.name).eq(Verb::VARIANTS));
    assert!(spec.fixes.iter().map(|fix| &fix.id).eq(Fix::VARIANTS));
    assert!(spec.properties.iter().map(|property| &property.id).eq(Property::VARIANTS));
}

fn queued_after_rounds(setup: &str, before: &str) -> u64 {
    let offers = play(setup, before).view().offers();
    let rounds = offers.iter().find(|offer| offer.label == "1,000 rounds").unwrap();
    facts(&*play(setup, &format!("{before}, {}", rounds.steps)).view())["waitingCursorsCount"].as_u64().unwrap()
}

#[test]
fn the_rounds_button_leaks_two_a_round_until_the_fix_is_on() {
    for before in ["settle", "connect c1, settle", "connect c1, settle, connect c2, settle"] {
        assert_eq!(queued_after_rounds("", before), 2001, "after {before}");
        assert_eq!(queued_after_rounds("remove-on-cancel", before), 1, "after {before}");
    }
}

#[test]
fn the_rounds_button_fits_the_config() {
    assert_eq!(queued_after_rounds("consumers=4", "connect c1, settle, connect c4, settle"), 2001);
    assert_eq!(queued_after_rounds("consumers=1", "settle"), 0);
}

#[test]
fn a_cancel_shows_the_check_that_it_waited_for() {
    let steps = "connect c1, read, check, connect c2";
    assert!(play("", steps).view().inner_steps().is_empty());
    let locked = play("cursor-owns-wait", steps);
    assert_eq!(locked.view().inner_steps(), ["enqueue", "recheck"]);
    assert_eq!(locked.length(), 4);
    let undelayed = play("check_delay_ms=0", "connect c1, read, publish, connect c2");
    assert_eq!(undelayed.view().inner_steps(), ["check", "recheck", "claim"]);
}

#[test]
fn the_diagram_shows_a_removal_after_the_queueing_that_it_undoes() {
    let view = play("remove-on-cancel cursor-owns-wait", "connect c1, read, check, connect c2").view();
    let names = view.lifelines();
    let calls = view.events().into_iter().filter_map(|event| match event {
        Event::Call { from, to, text, .. } => Some(format!("{} to {}: {text}", names[from], names[to])),
        _ => None,
    });
    let expected = [
        "timer to ledger: enqueue",
        "timer to cursor: recheck",
        "dispatcher to cursor: cancel id 1",
        "cursor to ledger: remove",
    ];
    assert_eq!(calls.collect::<Vec<_>>(), expected);
}

#[test]
fn a_run_that_only_looks_like_the_bug_says_what_was_different() {
    for (steps, cause) in [
        ("connect c1, connect c2, disconnect c2, settle", "found no parked read"),
        ("connect c2, settle, connect c1, settle", "was a standby"),
        ("connect c1, settle, disconnect c1, settle", "When the last consumer left"),
        ("connect c1, read, disconnect c1, settle", "still in `waitingCursors`, with no consumer connected"),
        ("publish, connect c1, settle, connect c2, settle", "c2 was sent entry 0 again by design"),
        ("connect c1, settle, connect c2, settle, publish, settle", "A publish emptied"),
    ] {
        let remark = play("", steps).view().remark().unwrap_or_default();
        assert!(remark.contains(cause), "{steps}: {remark}");
    }
    assert_eq!(play("", "connect c1, settle, publish, settle").view().remark(), None);
}

#[test]
fn the_sums_hold_the_run_s_own_numbers() {
    let rounds = play("", "connect c1, settle, repeat 1000: connect c2; settle; disconnect c2; settle");
    assert_eq!(description(&rounds, "leak"), "2,001 (in the queue) − 1 (for a parked read) = 2,000 (left behind).");
    let steps = "connect c1, read, connect c2, read, publish, check, recheck, claim";
    let fooled = "op1 (the check's, from id 1) = op1 (parked, now id 2) → starts (another's read).";
    assert_eq!(description(&play("", steps), "claim"), fooled);
    let warned = "id 1 (the check's op1) ≠ id 2 (the parked op1) → leaves (another's read).";
    assert_eq!(description(&play("op-id", steps), "claim"), warned);
}

#[test]
fn a_race_is_flagged_where_it_happened() {
    for (setup, last, flag) in [
        ("", "publish", "Before “join queue”, an entry lands."),
        ("", "enqueue, connect c2", "Before “look again”, the cancel cuts in."),
        ("cursor-owns-wait", "connect c2", "After the check, the cancel waited."),
    ] {
        let said = description(&play(setup, &format!("connect c1, read, check, {last}")), "check");
        assert!(said.contains(flag), "{said}");
    }
}

#[test]
fn what_is_said_is_so_in_the_facts() {
    for_positions("pulsar", |run| {
        let view = run.view();
        let facts = facts(&*view);
        let number = |pointer: &str| facts.pointer(pointer).unwrap().as_i64().unwrap();
        let queued = number("/waitingCursorsCount");
        let borne_out = [
            ("queued-once", queued <= 1),
            ("no-stale-op", number("/staleClaims") == 0),
            ("no-repeat", number("/repeats") == 0),
            ("no-lost-wakeup", number("/cursor/readPosition") > number("/lastConfirmedEntry")),
        ];
        for (id, is_so) in borne_out {
            assert_eq!(view.relief(property(&*view, id)).is_some(), is_so, "{id}: {facts}");
        }
        for failing in view.violations().iter() {
            assert!(!view.alarm(failing).text.is_empty());
        }
        // The reason for a lost wake-up says that the second look was skipped.
        assert!(!view.violations().has(Property::NoLostWakeup) || run.scenario().fixes.has(Fix::SkipRecheck));

        let (told, remark) = (view.told(), view.remark().unwrap_or_default());
        assert!(!told.contains("taken out of `waitingCursors`") || queued == 0, "{told}");
        assert!(!told.contains("stays in `waitingCursors`") || queued > 0, "{told}");
        if remark.contains("still in `waitingCursors`") {
            assert!(queued == 1 && facts["cursor"]["waitingReadOp"] == false, "{remark}");
            assert_eq!(remark.contains("no consumer"), facts["activeConsumer"].is_null(), "{remark}");
        }
        let received: i64 = facts["received"].as_object().unwrap().values().filter_map(|count| count.as_i64()).sum();
        if remark.contains("again by design") {
            assert!(received > number("/cursor/readPosition") && number("/repeats") == 0, "{remark}");
        } else {
            assert!(remark.is_empty() || view.violations().is_empty(), "{remark}");
        }
        claims::assert_no_fix_is_given_away(run);
        claims::assert_motion_is_calm(run);
    });
}
