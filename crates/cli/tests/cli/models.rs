//! A `.fault` file in place of a protocol.

use crate::support::{faultscope, write};

const LEASE_LOCK: &str = include_str!("../../../../static/models/lease-lock.fault");

#[test]
fn a_trace_that_check_finds_replays_from_a_scenario_beside_the_model() {
    write("own/models/lock.fault", LEASE_LOCK);
    faultscope("list own/models/lock.fault", "").assert_prints(0, &["fencing", "acquire", "in-order"]);
    let trace = faultscope("check own/models/lock.fault --json", "").json()["properties"][0]["trace"].clone();
    write("own/late.toml", format!("format = 2\nmodel = 'models/lock.fault'\nsteps = {trace}"));
    faultscope("run own/late.toml", "").assert_prints(1, &["✕ in-order fails"]);
    faultscope("run own/late.toml --fix fencing", "").assert_prints(0, &["✓ in-order holds"]);
}

#[test]
fn an_error_in_a_model_is_shown_under_its_line() {
    write("broken.fault", LEASE_LOCK.replace("issued += 1", "isued += 1"));
    for (arguments, input) in [("check broken.fault", ""), ("run -", "model = 'broken.fault'")] {
        let ran = faultscope(arguments, input);
        assert!(
            ran.status == 2 && ran.stderr.contains("broken.fault:") && ran.stderr.contains("^^^"),
            "{}",
            ran.stderr
        );
    }
    assert!(faultscope("run -", "model = 'absent.fault'").stderr.contains("absent.fault: cannot read it"));
}
