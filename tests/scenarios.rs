//! Reading scenarios: what is forgiven, what is refused and how, and the limits.

use faultscope::engine::{MAX_STEPS, MAX_TEXT, Problem, Run, Scenario, Set, Taken, document};
use faultscope::protocols::CATALOG;

const STEP_LIMIT: &str = "limit of 100,000 steps";

fn hbase(steps: &[&str]) -> Result<Run, Problem> {
    Scenario::play(&format!("protocol = \"hbase\"\nsteps = {steps:?}"), CATALOG)
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Problem>, expected: &[&str]) {
    let message = result.err().expect("it should be refused").to_string();
    assert!(expected.iter().all(|part| message.contains(part)), "{message:?} should have {expected:?}");
}

#[test]
fn case_spaces_a_byte_order_mark_crlf_and_empty_steps_change_nothing() {
    let plain = "protocol = \"hbase\"\nfixes = [\"skip-check\"]\nsteps = [\"put a\", \"repeat 2: crash rs1; settle\"]";
    let typed = "\u{feff}Protocol = \" HBase \"\r\nFIXES = [\"Skip-Check \"]\r\n\
        steps = [\"\", \"  PUT   A\", \" \", \"Repeat  2 :crash RS1 ;; Settle;\"]\r\n";
    let [plain, typed] = [plain, typed].map(|text| Scenario::play(text, CATALOG).unwrap().scenario().to_toml());
    assert_eq!(typed, plain);
}

#[test]
fn files_are_utf8_or_marked_utf16() {
    let units = || "\u{feff}title = \"é\"".encode_utf16();
    for bytes in [units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), units().flat_map(u16::to_be_bytes).collect()]
    {
        assert_eq!(document::decode(&bytes).unwrap(), "title = \"é\"");
    }
    assert_refused(document::decode(b"format = 1\ntitle = \"\xe9\""), &["line 2", "UTF-8"]);
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_cause() {
    let files: &[(&str, &[&str])] = &[
        ("", &["\"protocol\" is missing", "hbase"]),
        ("protocol = \"hbsae\"", &["line 1", "did you mean \"hbase\""]),
        ("protocol = 7", &["line 1", "must be text"]),
        ("protocol = \"hbase\"\nstep = []", &["line 2", "did you mean \"steps\""]),
        ("protocol = \"hbase\"\nfixes = [\"skip-empty\"]", &["line 2", "did you mean \"skip-empty-range\""]),
        ("protocol = \"hbase\"\nsteps = \"put a\"", &["line 2", "must be a list"]),
        ("protocol = \"hbase\"\nsteps = [\"put a\", 3]", &["line 2", "step 1", "must be text"]),
        ("protocol = \"hbase\"\nsteps = [\n\"\",\n\"put a\",\n\"crsh rs1\"]", &["line 5", "step 1", "mean \"crash\""]),
        ("protocol = \"hbase\"\n[config]\nserver = 2", &["line 3", "did you mean \"servers\""]),
        ("protocol = \"hbase\"\n[config]\nservers = 99999999999", &["line 3", "servers takes a whole number"]),
        ("protocol = \"hbase\"\n[config]\nservers = -1", &["line 3", "servers takes a whole number"]),
        ("protocol = \"hbase\"\n[config]\nsteps = []", &["line 3", "above the [config] line"]),
        ("protocol = \"hbase\"\nsteps = [\"put a\"", &["line 2", "not valid TOML"]),
        ("format = 2\nnovelty = true", &["line 1", "format 2 is newer"]),
        ("format = 0", &["no format 0"]),
        ("{\"protocol\": \"hbase\",\n}", &["not valid JSON", "line 2"]),
        ("{\"protocol\": \"hbase\", \"steps\": [], \"Steps\": []}", &["given twice"]),
    ];
    for (text, expected) in files {
        assert_refused(Scenario::play(text, CATALOG), expected);
    }
}

#[test]
fn a_bad_step_is_refused_with_its_number_and_what_to_write() {
    let steps = [
        ("put b", "did you mean \"a\""),
        ("crash rs9", "rs1"),
        ("open a", "open REGION SERVER"),
        ("put a a", "one word too many"),
        ("settle now", "no arguments"),
        ("repeat 0: put a", "at least 1"),
        ("repeat -1: put a", "at least 1"),
        ("repeat 2 put a", "no colon"),
        ("repeat 2: ;", "at least one step"),
        ("repeat 2: repeat 2: put a", "another repeat"),
    ];
    for (step, expected) in steps {
        assert_refused(hbase(&["put a", step]), &["step 1", expected]);
    }
}

#[test]
fn every_protocol_names_the_nearest_verb_and_fix() {
    for protocol in CATALOG.0 {
        let play =
            |key, typo| Scenario::play(&format!("protocol = {:?}\n{key} = [{typo:?}]", protocol.spec.id), CATALOG);
        for verb in protocol.spec.verbs {
            assert_refused(play("steps", format!("{}x", verb.name)), &[&format!("did you mean \"{}\"", verb.name)]);
        }
        for fix in protocol.spec.fixes {
            assert_refused(play("fixes", fix.id.replace('e', "ee") + "x"), &[&format!("did you mean \"{}\"", fix.id)]);
        }
    }
}

#[test]
fn a_run_may_reach_the_limit_on_steps_and_not_pass_it() {
    assert_eq!(hbase(&["repeat 100000: put a"]).unwrap().length(), MAX_STEPS);
    assert_refused(hbase(&["repeat 100001: put a"]), &["step 0", STEP_LIMIT]);
    assert_refused(hbase(&["repeat 99999999999999999999999: put a"]), &["step 0", STEP_LIMIT]);
    assert_refused(hbase(&["repeat 60000: put a", "settle"]), &["step 1", STEP_LIMIT]);
}

#[test]
fn skipped_steps_and_idle_settles_count_towards_the_limit() {
    assert_refused(hbase(&["repeat 50000: confirm a; settle", "settle"]), &["step 1", STEP_LIMIT]);
}

#[test]
fn text_may_reach_its_limit_and_not_pass_it() {
    let padded = |length: usize| format!("protocol = \"hbase\" #{}", "x".repeat(length - 20));
    assert_eq!(padded(MAX_TEXT).len(), MAX_TEXT);
    assert!(Scenario::play(&padded(MAX_TEXT), CATALOG).is_ok());
    assert_refused(Scenario::play(&padded(MAX_TEXT + 1), CATALOG), &["limit of 1 MB"]);
}

#[test]
fn deep_nesting_is_refused_in_a_short_message() {
    let deep = 100_000;
    let files = [
        format!("{{\"steps\": {}", "[".repeat(deep)),
        format!("steps = {}{}", "[".repeat(deep), "]".repeat(deep)),
        format!("config = {}", "{a=".repeat(deep)),
        format!("{}a = 1", "a.".repeat(deep)),
        format!("[{}a]", "a.".repeat(deep)),
    ];
    for text in files {
        let problem = Scenario::play(&text, CATALOG).err().unwrap();
        assert!(problem.message.len() < 200, "{problem}");
    }
}

#[test]
fn a_step_that_is_refused_or_skipped_keeps_the_run() {
    let mut run = hbase(&["put a", "repeat 60000: put a"]).unwrap();
    run.seek(55_000);
    let state = |run: &Run| (run.scenario().to_toml(), run.length(), run.position(), run.branches().len());
    let before = state(&run);
    assert_refused(run.take(&["settle"]), &[STEP_LIMIT]);
    assert_refused(run.take(&["put a", "jump"]), &["unknown step"]);
    assert!(matches!(run.take(&["confirm a"]), Ok(Taken::Skipped(_))));
    assert_eq!(state(&run), before);
}

#[test]
fn a_fix_that_would_pass_the_limit_keeps_the_run() {
    let stuck = "put a, crash rs1, open a rs1, confirm a, crash rs1, settle, repeat 60000: put a, settle";
    let mut run = hbase(&stuck.split(", ").collect::<Vec<_>>()).unwrap();
    let length = run.length();
    assert_refused(run.set_fixes(run.spec().own_fixes(&["skip-empty-range"])), &["step 7", STEP_LIMIT]);
    assert_eq!((run.scenario().fixes, run.length()), (Set::EMPTY, length));
}

#[test]
fn a_config_that_would_make_a_step_an_error_keeps_the_run() {
    let mut run = Scenario::play("protocol = 'hbase'\nsteps = ['crash rs3']\nconfig.servers = 3", CATALOG).unwrap();
    let config = run.scenario().config;
    assert_refused(run.set_config(config.with(&[("servers", "2")])), &["step 0", "rs3"]);
    assert!(run.scenario().config == config);
}

#[test]
fn a_branch_inside_a_repeat_writes_out_the_part_taken() {
    let mut run = hbase(&["repeat 5: put a; put a; settle"]).unwrap();
    run.seek(11);
    run.take(&["crash rs1"]).unwrap();
    assert_eq!(run.scenario().steps, ["repeat 2: put a; put a; settle", "put a", "put a", "ship rs1.1", "crash rs1"]);
}
