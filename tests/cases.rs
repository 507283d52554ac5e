//! The expected results in `tests/cases/`, for every protocol.

use faultscope::engine::document::{self, Node};
use faultscope::engine::scenario::read_fixes;
use faultscope::engine::search::Goal;
use faultscope::engine::{Entry, Run, Scenario};
use faultscope::protocols::CATALOG;

/// Each case of one kind, with its protocol and a name for messages.
fn cases(kind: &str) -> Vec<(Entry, String, Node)> {
    let mut cases = Vec::new();
    for &protocol in CATALOG.0 {
        let id = protocol.spec.id;
        let text = std::fs::read_to_string(format!("{}/tests/cases/{id}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let file = document::parse_json(&text).unwrap();
        assert!(!list(&file, kind).is_empty(), "{id} has no {kind}");
        let named = |case: &Node| (protocol, format!("{id}, {}", case.required("name").unwrap()), case.clone());
        cases.extend(list(&file, kind).iter().map(named));
    }
    cases
}

fn list<'a>(parent: &'a Node, key: &str) -> &'a [Node] {
    parent.required(key).unwrap().list(key).unwrap()
}

fn skipped_steps(run: &Run) -> Vec<usize> {
    let (steps, replay) = (&run.scenario().steps, run.replay());
    let skipped = |&line: &usize| !steps[line].starts_with("repeat") && !replay.marks()[replay.start_of(line)].applied;
    (0..steps.len()).filter(skipped).collect()
}

#[test]
fn runs_end_on_the_expected_facts_violations_and_skips() {
    for (protocol, name, case) in cases("runs") {
        let run = Scenario::play_document(case.required("scenario").unwrap(), CATALOG, None)
            .unwrap_or_else(|problem| panic!("{name}: {problem}"));
        let facts = document::parse_json(&run.view().facts()).unwrap();
        assert_eq!(case.required("facts").unwrap().difference(&facts, "facts"), None, "{name}");
        let violations: Vec<_> = list(&case, "violations").iter().map(|id| id.text("id").unwrap()).collect();
        assert_eq!(protocol.spec.property_ids(run.view().violations()), violations, "{name}");
        let skipped: Vec<_> = list(&case, "skipped").iter().map(|step| step.number("step").unwrap() as usize).collect();
        assert_eq!(skipped_steps(&run), skipped, "{name}");
    }
}

#[test]
fn checks_find_traces_of_the_expected_length_that_replay() {
    for (protocol, name, case) in cases("checks") {
        let spec = protocol.spec;
        let mut scenario = Scenario { fixes: read_fixes(&case, "fixes", spec).unwrap(), ..Scenario::new(protocol) };
        scenario.read_config(&case).unwrap();
        let goal = Goal::check(spec, scenario.read_bounds(&case).unwrap());
        let report = Run::new(scenario.clone()).unwrap().view().search(goal).finish();
        assert!(report.complete, "{name}");

        for (id, shortest) in case.required("shortest").unwrap().entries("shortest").unwrap() {
            let finding = report.properties.iter().find(|finding| finding.id == *id).unwrap();
            let shortest = shortest.number(id).ok();
            assert_eq!(finding.holds, Some(shortest.is_none()), "{name}, {id}");
            assert_eq!(finding.trace.as_ref().map(|trace| trace.len() as u64), shortest, "{name}, {id}");

            let Some(trace) = &finding.trace else { continue };
            let run = Run::new(Scenario { steps: trace.clone(), ..scenario.clone() }).unwrap();
            assert!(trace.iter().all(|step| step != "settle"), "{name}: {trace:?}");
            assert_eq!(skipped_steps(&run), [0; 0], "{name}: {trace:?}");
            assert_eq!(run.replay().first_violation(spec.property(id).unwrap()), Some(trace.len()), "{name}, {id}");
        }
    }
}
