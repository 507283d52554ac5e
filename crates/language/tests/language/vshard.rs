//! The vshard example against the Rust model of the same protocol.

use faultscope_engine::Model;

use crate::support::{check_with, example, failures};

fn agree(own: &Model, fixes: &[&str], config: &[(&str, &str)]) {
    let rust = faultscope_protocols::CATALOG.find("vshard").unwrap().clone();
    let renamed: Vec<(&str, &str)> =
        config.iter().map(|&(key, value)| (if key == "size" { "rows" } else { key }, value)).collect();
    assert_eq!(
        failures(&check_with(own, fixes, config)),
        failures(&check_with(&rust, fixes, &renamed)),
        "{fixes:?} {config:?}"
    );
}

#[test]
fn verdicts_and_shortest_lengths_agree_under_every_set_of_fixes() {
    let own = example("vshard-transfer");
    for fixes in own.spec.all_fixes().subsets().filter(|&fixes| own.spec.effective(fixes) == fixes) {
        agree(&own, &own.spec.fix_ids(fixes), &[]);
    }
}

#[test]
fn they_agree_under_other_configs() {
    let own = example("vshard-transfer");
    for config in [("mover", "rebalancer"), ("size", "0"), ("size", "1"), ("replicasets", "2")] {
        agree(&own, &[], &[config]);
        agree(&own, &["versions", "keep-records", "check-data-version"], &[config]);
    }
}
