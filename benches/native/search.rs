//! Our search against stateright's, on the models and bounds in `benches/searches.json`.

use faultscope::engine::search::Goal;
use faultscope::engine::words::grouped;
use faultscope::engine::{Bounds, Scenario, document};
use faultscope::protocols::CATALOG;
use stateright::Checker;

use crate::meter::{Measurement, cpu_seconds, remark};
use crate::peer::{Peer, Shareable, with_protocol};

const LEAST_STATES: u64 = 200_000;
const LEAST_RATIO: f64 = 2.0;

/// Prints the table, and returns whether every target is met.
pub fn report(only: Option<&str>) -> bool {
    println!("Search, one thread each. Target: {LEAST_RATIO}x stateright's rate, at no more peak memory.");
    println!("protocol      states   our states/s   stateright's   ratio   our MB   stateright's");
    let (mut worst, mut all_met) = (f64::INFINITY, true);
    for id in CATALOG.ids().into_iter().filter(|&id| only.is_none_or(|only| only == id)) {
        let [ours, theirs] = Measurement::best_of_both([["search", id, "ours"], ["search", id, "stateright"]]);
        assert_eq!(ours.count, theirs.count, "the two searches of {id} saw different states");
        let ratio = ours.per_second() / theirs.per_second();
        let met = ours.count >= LEAST_STATES && ratio >= LEAST_RATIO && ours.megabytes <= theirs.megabytes;
        let [our_rate, their_rate] = [ours, theirs].map(|side| grouped(side.per_second() as u64));
        println!(
            "{id:9} {:>10} {our_rate:>14} {their_rate:>14} {ratio:7.2} {:8.1} {:14.1}{}",
            grouped(ours.count),
            ours.megabytes,
            theirs.megabytes,
            remark(met),
        );
        (worst, all_met) = (worst.min(ratio), all_met && met);
    }
    println!("worst ratio: {worst:.2}");
    all_met
}

pub fn measure(id: &str, side: &str) -> Measurement {
    let (scenario, bounds) = setup(id);
    match side {
        "ours" => ours(&scenario, bounds),
        _ => with_protocol!(id, theirs(&scenario, bounds)),
    }
}

fn setup(id: &str) -> (Scenario, Bounds) {
    let file = document::parse_json(include_str!("../searches.json")).unwrap();
    let read = |node| (Scenario::read_setup(node, CATALOG).unwrap(), node);
    let mut setups = file.list("searches").unwrap().iter().map(read);
    let (scenario, node) =
        setups.find(|setup| setup.0.protocol.spec.id == id).expect("searches.json has each protocol");
    let bounds = scenario.read_bounds(node).unwrap();
    (scenario, bounds)
}

fn ours(scenario: &Scenario, bounds: Bounds) -> Measurement {
    let view = scenario.protocol.replay(&scenario.config, scenario.fixes).view(0);
    let start = cpu_seconds();
    let mut search = view.search(Goal::check(view.spec(), bounds));
    let report = search.finish();
    assert!(report.all_hold());
    Measurement::since(start, report.states)
}

fn theirs<P: Shareable>(scenario: &Scenario, bounds: Bounds) -> Measurement {
    let rules = P::new(&scenario.config, P::SPEC.effective(scenario.fixes));
    let start = cpu_seconds();
    let checker = Peer::search(rules, bounds, P::SPEC.all_properties());
    assert!(checker.discoveries().is_empty());
    Measurement::since(start, checker.unique_state_count() as u64)
}
