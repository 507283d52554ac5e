use crate::support::faultscope;

const LASSO: &str = include_str!("../../../../tests/fixtures/traces/tlc-commit-lasso.txt");

#[test]
fn it_prints_what_each_step_changes() {
    let ends = "`Send(r1)` leads back to the state after step 8";
    let parts = ["TLC trace, 10 states", "  msgs = {}", "  9  `Lose(r1)`: `Prepared(rm r1)` leaves `msgs`.", ends];
    faultscope("trace -", LASSO).assert_prints(0, &parts);
}

#[test]
fn its_json_keeps_its_own_numbers() {
    let json = faultscope("trace - --json", LASSO).json();
    assert_eq!((&json["format"], &json["states"], &json["loop"]), (&"tlc-text".into(), &10.into(), &8.into()));
    assert_eq!((&json["actions"][8], &json["facts"]["log"][0]), (&"Lose".into(), &"r3".into()));
}

#[test]
fn a_damaged_trace_is_bad_input() {
    let ran = faultscope("trace -", &LASSO[..LASSO.find("@@ r2").unwrap()]);
    assert_eq!((ran.status, &*ran.stdout), (2, ""));
    assert!(ran.stderr.contains("standard input: line ") && ran.stderr.contains("cut short"), "{}", ran.stderr);
}
