//! The `faultscope` command, run as a user runs it.

use std::io::Write;
use std::process::{Command, Stdio};

use faultscope::engine::Scenario;
use faultscope::protocols::CATALOG;
use serde_json::{Value, json};

const STUCK: &str = "protocol = 'hbase'
steps = ['put a', 'crash rs1', 'open a rs1', 'confirm a', 'crash rs1', 'settle', 'put a', 'settle']";

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}", self.stderr))
    }

    #[track_caller]
    fn assert_prints(&self, status: i32, expected: &[&str]) {
        assert_eq!((self.status, &*self.stderr), (status, ""));
        assert!(expected.iter().all(|part| self.stdout.contains(part)), "{} should have {expected:?}", self.stdout);
    }
}

fn faultscope(arguments: &str, input: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultscope"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_TARGET_TMPDIR"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A refusal may come before all of the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

#[test]
fn run_tells_each_protocols_bug_and_its_cure() {
    for &protocol in CATALOG.0 {
        let story = &protocol.spec.stories[0];
        let text = Scenario::of_story(protocol, story).to_toml();
        faultscope("run -", &text).assert_prints(1, &[story.title, &format!("✗ {} fails", story.breaks[0])]);
        let cured = faultscope(&format!("run - --json --fix {}", story.cure.join(" --fix ")), &text);
        assert_eq!((cured.status, &cured.json()["violations"]), (0, &json!([])), "{}", protocol.spec.id);
    }
}

#[test]
fn run_reads_a_file_and_flags_replace_its_fixes() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/fixed.toml");
    std::fs::write(path, format!("{STUCK}\nfixes = ['skip-empty-range']")).unwrap();
    faultscope("run fixed.toml", "").assert_prints(0, &["fixes: skip-empty-range\n", "✓ not-stuck holds"]);
    faultscope("run fixed.toml --no-fixes", "").assert_prints(1, &["fixes: none\n"]);
    faultscope("run fixed.toml --fix skip-check", "").assert_prints(0, &["fixes: skip-check\n"]);
}

#[test]
fn run_json_has_an_entry_for_each_written_step() {
    let ran = faultscope(
        "run - --json",
        r#"{"protocol": "hbase", "steps": ["PUT a", "confirm a", "settle", "repeat 2: confirm a"]}"#,
    );
    let output = ran.json();
    let reason = output["steps"][1]["reason"].as_str().unwrap();
    assert!(ran.status == 0 && !reason.is_empty());
    let steps = json!([
        {"step": "put a", "applied": true, "violations": []},
        {"step": "confirm a", "applied": false, "reason": reason, "violations": []},
        {"step": "settle", "applied": true, "violations": []},
        {"step": "repeat 2: confirm a", "applied": true, "violations": []},
    ]);
    assert_eq!(output["steps"], steps);
    assert_eq!(output["facts"]["regions"]["a"]["received"], json!([4]));
    assert_eq!((&output["violations"], &output["first_violations"]), (&json!([]), &json!({})));
}

#[test]
fn run_judges_the_final_state_and_remembers_what_healed() {
    let healed = STUCK.replace("'put a', 'settle']", "'recreate-peer', 'settle']");
    let ran = faultscope("run - --json", &healed);
    assert_eq!((ran.status, &ran.json()["first_violations"]), (0, &json!({"not-stuck": 5})));
    faultscope("run -", &healed).assert_prints(0, &["not-stuck holds now, but first failed at step 5"]);
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let ran = faultscope("run -", r#"{"protocol": "hbase", "title": "a\u001b[2Jb"}"#);
    ran.assert_prints(0, &["a [2Jb"]);
}

#[test]
fn check_prints_a_shortest_trace_that_run_replays() {
    let ran = faultscope("check hbase --json", "");
    let report = ran.json();
    assert_eq!((ran.status, &report["complete"]), (1, &json!(true)));
    assert!(report["states"].as_u64().unwrap() > 1000);
    assert_eq!(report["properties"][1], json!({"id": "in-order", "holds": true}));
    let stuck = &report["properties"][0];
    assert_eq!((&stuck["id"], &stuck["holds"]), (&json!("not-stuck"), &json!(false)));
    let replayed = faultscope("run - --json", &json!({"protocol": "hbase", "steps": stuck["trace"]}).to_string());
    assert_eq!(replayed.json()["first_violations"], json!({"not-stuck": 6}));
}

#[test]
fn check_says_within_which_bounds_a_property_holds() {
    faultscope("check hbase --fix skip-empty-range --config crash_while_opening=false --bound flushes=0", "")
        .assert_prints(
            0,
            &["crash_while_opening=false", "flushes=0", "✓ not-stuck holds in all", "within these bounds"],
        );
}

#[test]
fn a_search_cut_short_never_reads_as_a_pass() {
    for (limit, words) in [("--max-states 500", "500 states"), ("--max-memory 1", "1 MB of memory")] {
        let arguments = format!("check hbase --fix step-over-hole --bound puts=255 {limit}");
        let ran = faultscope(&format!("{arguments} --json"), "");
        let report = ran.json();
        assert_eq!((ran.status, &report["complete"], &report["limit"]), (3, &json!(false), &json!(words)));
        assert!(report["properties"].as_array().unwrap().iter().all(|found| found.get("holds") == Some(&Value::Null)));
        let told = faultscope(&arguments, "");
        told.assert_prints(3, &["undecided", words, "not a pass"]);
        assert!(!told.stdout.contains('✓'));
    }
}

#[test]
fn a_violation_found_before_the_limit_is_still_a_violation() {
    let ran = faultscope("check hbase --bound puts=9 --max-states 30000 --json", "");
    let report = ran.json();
    assert_eq!((ran.status, &report["complete"]), (1, &json!(false)));
    assert_eq!((&report["properties"][0]["holds"], &report["properties"][1]["holds"]), (&json!(false), &Value::Null));
}

#[test]
fn bad_input_ends_with_status_2_and_a_message() {
    let too_long = "#".repeat(2 << 20);
    let cases = [
        ("run absent.toml", "", "absent.toml: cannot read it"),
        ("run .", "", "cannot read it"),
        ("run -", "protocol = 'hbase'\nsteps = ['pot a']", "standard input: line 2: step 0"),
        ("run - --json", &too_long, "limit of 1 MB"),
        ("run - --fix skip-chek", STUCK, "did you mean \"skip-check\""),
        ("run - --fix skip-check --no-fixes", STUCK, "cannot be used with"),
        ("check hbsae", "", "did you mean \"hbase\""),
        ("check hbase --fix skip-chek", "", "--fix: unknown fix"),
        ("check hbase --config servers", "", "KEY=VALUE"),
        ("check hbase --config servers=0", "", "--config: servers takes a whole number"),
        ("check hbase --bound put=1", "", "did you mean \"puts\""),
        ("check hbase --bound puts=99999999999999999999", "", "from 0 to 255"),
        ("check hbase --max-memory 0", "", "--max-memory"),
        ("list hbsae", "", "did you mean \"hbase\""),
        ("", "", "Usage"),
    ];
    for (arguments, input, expected) in cases {
        let ran = faultscope(arguments, input);
        assert_eq!((ran.status, &*ran.stdout), (2, ""), "{arguments}");
        assert!(ran.stderr.contains(expected), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn list_names_every_fix_step_property_setting_and_bound() {
    faultscope("list", "").assert_prints(0, &CATALOG.ids());
    for spec in CATALOG.0.iter().map(|protocol| protocol.spec) {
        let names = (spec.fixes.iter().map(|fix| fix.id))
            .chain(spec.verbs.iter().map(|verb| verb.name))
            .chain(spec.properties.iter().map(|property| property.id))
            .chain(spec.settings.iter().map(|setting| setting.key))
            .chain(spec.bounds.iter().map(|bound| bound.key));
        faultscope(&format!("list {}", spec.id), "").assert_prints(0, &names.collect::<Vec<_>>());
    }
}

#[test]
fn the_check_examples_in_the_help_run() {
    let help = faultscope("check --help", "");
    let examples: Vec<_> = help.stdout.lines().filter_map(|line| line.strip_prefix("  faultscope ")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let ran = faultscope(example, "");
        assert!(ran.status < 2, "{example}: {}", ran.stderr);
    }
}
