//! The search against stateright, and the keys that both of them rely on.

mod peer;

use std::collections::{BTreeSet, HashMap, VecDeque};

use faultscope::engine::search::{Goal, Limits, Report, list_enabled};
use faultscope::engine::spec::Setup;
use faultscope::engine::{Bounds, Config, Entry, Key, Protocol, Run, Scenario, Set};
use faultscope::protocols::CATALOG;
use peer::{Peer, Shareable, with_protocol};
use stateright::Checker;

/// Fixes under which every property holds, and the states within the default bounds.
/// A count that falls means that the search has stopped trying something, or that a key merges more.
const STATE_COUNTS: &[(&str, &[&str], u64)] = &[
    ("hbase", &["step-over-hole"], 56_479),
    ("redpanda", &["translate-hwm", "next-offset-delta", "exact-empty-check"], 37_514),
    ("pulsar", &["op-id", "register-once"], 3_025),
    ("vshard", &["versions", "keep-records", "check-data-version", "sent-first"], 61_067),
];

fn rules<P: Protocol>(setup: &Setup) -> P {
    P::new(&Config::new(P::SPEC).with(setup.config), P::SPEC.effective(P::SPEC.own_fixes(setup.fixes)))
}

fn check(protocol: Entry, setup: &Setup) -> Report {
    let spec = protocol.spec;
    let replay = protocol.replay(&Config::new(spec).with(setup.config), spec.own_fixes(setup.fixes));
    replay.view(0).search(Goal::check(spec, Bounds::new(spec).with(setup.bounds))).finish()
}

/// The states that stateright saw, and the length of its trace to a violation of one of `properties`.
fn peer_check<P: Shareable>(setup: &Setup, properties: Set) -> (u64, Option<usize>) {
    let checker = Peer::search(rules::<P>(setup), Bounds::new(P::SPEC).with(setup.bounds), properties);
    (checker.unique_state_count() as u64, checker.discovery("holds").map(|path| path.into_actions().len()))
}

#[test]
fn stateright_agrees_on_every_row_of_the_fix_matrix() {
    for &protocol in CATALOG.0 {
        let spec = protocol.spec;
        for setup in spec.findings {
            let (report, name) = (check(protocol, setup), format!("{}, {}", spec.id, setup.label));
            assert!(report.complete, "{name}");
            let mut holding = Set::EMPTY;
            // stateright's trace is a shortest one only when it is asked about one property.
            for (index, finding) in report.properties.iter().enumerate() {
                let Some(trace) = &finding.trace else {
                    holding = holding.with(index, true);
                    continue;
                };
                let (_, length) = with_protocol!(spec.id, peer_check(setup, Set::EMPTY.with(index, true)));
                assert_eq!(length, Some(trace.len()), "{name}, {}", finding.id);
            }
            if !holding.is_empty() {
                assert_eq!(with_protocol!(spec.id, peer_check(setup, holding)), (report.states, None), "{name}");
            }
        }
    }
}

#[test]
fn state_counts_are_pinned() {
    let count = |&protocol: &Entry| {
        let &(id, fixes, _) = STATE_COUNTS.iter().find(|row| row.0 == protocol.spec.id).expect("it has a count");
        let report = check(protocol, &Setup::of("", fixes));
        assert!(report.all_hold(), "{id}");
        (id, fixes, report.states)
    };
    assert_eq!(CATALOG.0.iter().map(count).collect::<Vec<_>>(), STATE_COUNTS);
}

fn key_of<P: Protocol>(rules: &P, state: &P::State) -> Vec<u8> {
    let mut key = Key::default();
    rules.key(state, &mut key);
    key.as_bytes().to_vec()
}

/// Compares each state whose key was seen before with the first that had it. Returns how many it compared.
fn compare_merged_states<P: Protocol>(setup: &Setup) -> usize {
    const MOST_STATES: usize = 20_000;
    let rules = rules::<P>(setup);
    let (mut futures, mut merged) = (HashMap::new(), 0);
    let mut queue = VecDeque::from([(rules.start(), Vec::new())]);
    let mut steps = Vec::new();
    while let Some((state, path)) = queue.pop_front().filter(|_| futures.len() + merged < MOST_STATES) {
        list_enabled(&rules, &state, Set::EMPTY, &mut steps);
        let after = |&step: &P::Step| {
            let mut next = state.clone();
            rules.apply(&mut next, step);
            (step, next)
        };
        let successors: Vec<_> = steps.iter().map(after).collect();
        let keys: BTreeSet<_> = successors.iter().map(|(step, next)| (P::verb(*step), key_of(&rules, next))).collect();
        let future = (rules.violations(&state, P::SPEC.at_rest_properties()), keys);
        let key = key_of(&rules, &state);
        if let Some((first_future, first_path)) = futures.get(&key) {
            assert!(*first_future == future, "{}: {first_path:?} and {path:?} share a key", setup.label);
            merged += 1;
        } else {
            queue.extend(successors.into_iter().map(|(step, next)| (next, [&path[..], &[step]].concat())));
            futures.insert(key, (future, path));
        }
    }
    merged
}

#[test]
fn states_that_share_a_key_have_the_same_violations_and_successors() {
    for spec in CATALOG.0.iter().map(|protocol| protocol.spec) {
        for setup in spec.findings {
            assert!(with_protocol!(spec.id, compare_merged_states(setup)) > 0, "{}, {}", spec.id, setup.label);
        }
    }
}

#[test]
fn a_search_from_the_middle_of_a_run_finds_the_rest_of_a_shortest_trace() {
    for &protocol in CATALOG.0 {
        let spec = protocol.spec;
        let report = check(protocol, &Setup::of("", &[]));
        let (_, trace) = report.shortest().unwrap();
        let (taken, rest) = trace.split_at(trace.len() - 1);
        let mut run = Run::new(Scenario { steps: taken.to_vec(), ..Scenario::new(protocol) }).unwrap();
        let onward = run.view().search(Goal::break_any(spec.all_properties(), Bounds::new(spec))).finish();
        let (finding, way) = onward.shortest().unwrap();
        assert_eq!(way.len(), rest.len(), "{}", spec.id);
        assert!(onward.properties.iter().all(|other| other.holds != Some(true)), "{}", spec.id);
        run.take(way).unwrap();
        assert!(run.view().violations().has(spec.property(&finding.id).unwrap()), "{}", spec.id);
        assert_eq!(Report::from_json(&onward.to_json()), Ok(onward));
    }
}

#[test]
fn the_memory_limit_counts_the_large_states_of_a_long_run() {
    let run = Scenario::play("protocol = 'hbase'\nsteps = ['repeat 50000: put a; settle']", CATALOG).unwrap();
    let limits = Limits { megabytes: 16, ..Limits::DEFAULT };
    let report = run.view().search(Goal { limits, ..Goal::check(run.spec(), Bounds::new(run.spec())) }).finish();
    assert_eq!((report.limit.as_deref(), report.depth), (Some("16 MB of memory"), 2));
}
