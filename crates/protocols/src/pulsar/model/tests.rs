use crate::CATALOG;
use faultscope_engine::{Event, Run, Scenario};

fn run(fixes: &[&str], config: &[(&str, &str)], steps: &str) -> Run {
    let mut scenario = Scenario::new(CATALOG.find("pulsar").unwrap());
    scenario.fixes = scenario.model.spec.own_fixes(fixes);
    for (key, value) in config {
        scenario.config.set(key, value).unwrap();
    }
    scenario.steps = Scenario::split_steps(steps);
    Run::new(scenario).unwrap()
}

fn queued_after_rounds(fixes: &[&str], config: &[(&str, &str)], before: &str) -> u64 {
    let offers = run(fixes, config, before).view().offers();
    let rounds = offers.iter().find(|offer| offer.label == "1,000 rounds").unwrap();
    let facts = run(fixes, config, &format!("{before}, {}", rounds.steps)).view().facts();
    serde_json::from_str::<serde_json::Value>(&facts).unwrap()["waitingCursorsCount"].as_u64().unwrap()
}

#[test]
fn the_rounds_button_leaks_two_a_round_until_the_fix_is_on() {
    for before in ["settle", "connect c1, settle", "connect c1, settle, connect c2, settle"] {
        assert_eq!(queued_after_rounds(&[], &[], before), 2001, "after {before}");
        assert_eq!(queued_after_rounds(&["remove-on-cancel"], &[], before), 1, "after {before}");
    }
}

#[test]
fn the_rounds_button_fits_the_config() {
    assert_eq!(queued_after_rounds(&[], &[("consumers", "4")], "connect c1, settle, connect c4, settle"), 2001);
    assert_eq!(queued_after_rounds(&[], &[("consumers", "1")], "settle"), 0);
}

#[test]
fn a_cancel_shows_the_check_that_it_waited_for() {
    let steps = "connect c1, read, check, connect c2";
    assert!(run(&[], &[], steps).view().inner_steps().is_empty());
    let locked = run(&["cursor-owns-wait"], &[], steps);
    assert_eq!(locked.view().inner_steps(), ["enqueue", "recheck"]);
    assert_eq!(locked.length(), 4);
    let undelayed = run(&[], &[("check_delay_ms", "0")], "connect c1, read, publish, connect c2");
    assert_eq!(undelayed.view().inner_steps(), ["check", "recheck", "claim"]);
}

#[test]
fn the_diagram_shows_a_removal_after_the_queueing_that_it_undoes() {
    let view = run(&["remove-on-cancel", "cursor-owns-wait"], &[], "connect c1, read, check, connect c2").view();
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
