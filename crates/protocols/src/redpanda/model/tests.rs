use faultscope_engine::{Config, Explain, Protocol, Set};
use proptest::prelude::*;

use super::fix::Fix;
use super::replica::Watermarks;
use super::rules::Redpanda;
use super::state::State;
use super::step::{Cluster, Step};

const MOVES: &[&[Step]] = &[
    &[Step::Produce(1)],
    &[Step::Produce(1), Step::Roll, Step::Upload],
    &[Step::Produce(2), Step::Roll, Step::Upload],
    &[Step::Roll, Step::Upload],
    &[Step::Reconfigure],
    &[Step::Upgrade(Cluster::Source)],
    &[Step::Sync, Step::Fetch],
];

/// A fetch as the docs word it, entry by entry: the new position, and the offsets jumped.
fn walk(rules: &Redpanda, state: &State) -> (u64, Vec<u64>) {
    let Watermarks { reported, correct } = rules.watermarks(state);
    let exact = rules.fixes_at(state.replica).has(Fix::ExactEmptyCheck);
    let mut delivered = Vec::new();
    for entry in state.synced() {
        let held = entry.segment.kafka_base()..entry.segment.kafka_end();
        if held.contains(&state.position) || !entry.looks_empty(exact) {
            delivered.extend(held.filter(|offset| (state.position..reported.min(correct)).contains(offset)));
        }
    }
    let end = delivered.last().unwrap() + 1;
    (end, (state.position..end).filter(|offset| !delivered.contains(offset)).collect())
}

fn take(rules: &Redpanda, state: &mut State, steps: &[Step]) {
    for &step in steps {
        if rules.check(state, step).is_ok() {
            rules.apply(state, step);
        }
    }
}

proptest! {
    #[test]
    fn a_fetch_agrees_with_a_walk_over_every_entry(
        fixes in any::<[bool; 4]>(),
        source in prop::sample::select(&["new", "old", "legacy"][..]),
        moves in prop::collection::vec(prop::sample::select(MOVES), 0..60),
    ) {
        let mut config = Config::new(&crate::redpanda::model().spec);
        config.set("source_version", source).unwrap();
        let rules = Redpanda::new(&config, Set::of(fixes));
        let mut state = rules.start();
        for &step in moves.iter().copied().flatten() {
            let expected = (step == Step::Fetch && rules.check(&state, step).is_ok()).then(|| walk(&rules, &state));
            let before = state.missed.len();
            take(&rules, &mut state, &[step]);
            if let Some(expected) = expected {
                prop_assert_eq!((state.position, state.missed[before..].to_vec()), expected);
            }
        }
    }
}

#[test]
fn the_plots_of_a_huge_log_stay_small_and_end_on_its_true_values() {
    let rules = Redpanda::new(&Config::new(&crate::redpanda::model().spec), Set::EMPTY);
    let mut state = rules.start();
    for _ in 0..5000 {
        take(&rules, &mut state, &[Step::Produce(1_000_000), Step::Crash]);
    }
    let plots = rules.plots(&state);
    for (plot, end) in plots.iter().zip([5001, 5_000_000_000]) {
        let points = &plot.series[0].points;
        assert!(points.len() < 1000 && plot.x_rules.len() <= 24);
        assert_eq!(points.last().unwrap().1, end);
    }
}
