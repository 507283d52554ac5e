//! The lessons, held to the engine by `faultscope lesson`; and the record of a learner's progress.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use faultscope::lessons::{Lesson, Progress, Record};
use faultscope::protocols::CATALOG;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The exit status, and all that was printed.
fn check(files: &[PathBuf], input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultscope"));
    command.arg("lesson").args(files).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_checks(lesson: &str, status: i32, expected: &str) {
    let (found, printed) = check(&["-".into()], lesson);
    assert!(found == status && printed.contains(expected), "wanted {status} and {expected:?}, got {found}: {printed}");
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn lesson_files() -> Vec<PathBuf> {
    files_in(&Path::new(ROOT).join("static/lessons")).iter().flat_map(|folder| files_in(folder)).collect()
}

fn read(file: &Path) -> Lesson {
    Lesson::parse(&fs::read_to_string(file).unwrap(), CATALOG).unwrap_or_else(|problem| panic!("{file:?}: {problem}"))
}

fn documented_example() -> String {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/lessons.md")).unwrap();
    page.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0.to_owned()
}

#[track_caller]
fn example_with(old: &str, new: &str) -> String {
    let example = documented_example();
    assert!(example.contains(old), "the example has no {old:?}");
    example.replacen(old, new, 1)
}

#[test]
fn every_lesson_agrees_with_the_engine() {
    let files = lesson_files();
    let (status, printed) = check(&files, "");
    assert_eq!((status, printed.matches('✓').count()), (0, files.len()), "{printed}");
}

#[test]
fn the_documented_example_agrees_with_the_engine() {
    assert_checks(&documented_example(), 0, "3 beats");
}

#[test]
fn the_files_and_their_titles_are_those_that_the_protocols_list() {
    let describe = |file: &PathBuf| {
        let lesson = read(file);
        assert!(file.parent().unwrap().ends_with(lesson.protocol.spec.id), "{file:?} is in the wrong folder");
        format!("{}/{}: {}", lesson.protocol.spec.id, file.file_name().unwrap().display(), lesson.title)
    };
    let mut found: Vec<String> = lesson_files().iter().map(describe).collect();
    let mut listed = Vec::new();
    for spec in CATALOG.0.iter().map(|entry| entry.spec) {
        listed.extend(spec.lessons.iter().map(|(name, title)| format!("{}/{name}.toml: {title}", spec.id)));
    }
    found.sort();
    listed.sort();
    assert_eq!(found, listed);
}

#[test]
fn a_beat_that_changes_the_run_says_what_it_expects_and_a_prediction_has_a_reveal() {
    for file in lesson_files() {
        let beats = read(&file).beats;
        for beat in beats.iter().filter(|beat| !beat.steps.is_empty()) {
            assert!(beat.violations.is_some() || beat.facts.is_some(), "{file:?}: {} expects nothing", beat.title);
        }
        assert!(beats.last().unwrap().question.is_none(), "{file:?} ends on a prediction");
    }
}

#[test]
fn a_wrong_expectation_or_solution_exits_1_and_names_its_beat() {
    assert_checks(&example_with("received = [4]", "received = [5]"), 1, "beat 2");
    assert_checks(&example_with("violations = []", "violations = ['in-order']"), 1, "expected the violations");
    assert_checks(&example_with("\"flush a\", ", ""), 1, "breaks none");
    assert_checks(&example_with("solution = [", "solution = ['crash rs2', "), 1, "not a shortest trace");
}

#[test]
fn a_set_of_fixes_must_hold_and_be_the_smallest() {
    let lesson = |solution: &str| {
        format!(
            "protocol = 'hbase'\ntitle = 'T'\n[[beat]]\ntitle = 'B'\ntext = 'X'\n\
             challenge = {{ goal = 'fewest-fixes', solution = [{solution}] }}"
        )
    };
    assert_checks(&lesson("'step-over-hole'"), 0, "1 beat");
    assert_checks(&lesson("'skip-check'"), 1, "do not hold");
    assert_checks(&lesson("'step-over-hole', 'skip-empty-range'"), 1, "hold");
}

#[test]
fn what_is_not_a_lesson_exits_2() {
    assert_checks("title = ", 2, "line 1");
    assert_checks("protocol = 'hbase'\ntitle = 'Empty'", 2, "beat");
    assert_checks(&example_with("format = 1", "format = 99"), 2, "format");
    assert_checks(&example_with("spotlight = \"peer\"", "spotlight = \"pear\""), 2, "peer");
    assert_checks(&example_with("steps = [\"put a\"]", "steps = [\"putt a\"]"), 2, "beat 1");
    assert_checks(&example_with("correct = true, ", ""), 2, "correct");
    assert_eq!(check(&[Path::new(ROOT).join("no-such-lesson.toml")], "").0, 2);
}

#[test]
fn progress_survives_export_and_merging_keeps_the_best_of_both() {
    let (mut mine, mut theirs) = (Progress::default(), Progress::default());
    mine.note("hbase/break-it", Record { beat: 3, done: false, best: Some(4) });
    theirs.note("hbase/break-it", Record { beat: 1, done: true, best: Some(6) });
    theirs.note("own/A \"quoted\"\ntitle", Record { beat: 2, done: false, best: None });
    assert_eq!(Progress::parse(&theirs.to_json()).unwrap(), theirs);
    assert_eq!(Progress::parse(&Progress::default().to_json()).unwrap(), Progress::default());

    mine.merge(&theirs);
    assert_eq!(mine.get("hbase/break-it"), Record { beat: 3, done: true, best: Some(4) });
    assert_eq!(mine.get("own/A \"quoted\"\ntitle").beat, 2);
    assert_eq!(mine.get("never/begun"), Record::default());
}

#[test]
fn progress_never_grows_past_what_can_be_read_back() {
    let mut progress = Progress::default();
    (0..1500).for_each(|number| progress.note(&format!("own/{number}"), Record { beat: 1, ..Record::default() }));
    assert_eq!(Progress::parse(&progress.to_json()).unwrap().get("own/0").beat, 1);
}

#[test]
fn junk_is_not_progress() {
    let junk = [
        "",
        "null",
        "{\"lessons\": [1]}",
        "{\"format\": 99, \"lessons\": {}}",
        "{\"lessons\": {\"a\": {\"beat\": -1, \"done\": true}}}",
        "{\"lessons\": {\"a\": {\"beat\": 1}}}",
    ];
    for text in junk {
        assert!(Progress::parse(text).is_err(), "{text}");
    }
}
