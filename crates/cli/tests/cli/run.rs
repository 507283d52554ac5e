use faultscope_engine::Scenario;
use faultscope_formats::scenario;
use faultscope_protocols::CATALOG;
use serde_json::json;

use crate::support::{STUCK, faultscope, write};

#[test]
fn run_tells_each_protocols_bug_and_its_cure() {
    for protocol in &CATALOG.0 {
        let story = &protocol.spec.editorial.stories[0];
        let text = scenario::to_toml(&Scenario::of_story(protocol, story)).unwrap();
        faultscope("run -", &text).assert_prints(1, &[&story.title, &format!("✕ {} fails", story.breaks[0])]);
        let cured = faultscope(&format!("run - --json --fix {}", story.cure.join(" --fix ")), &text);
        assert_eq!((cured.status, &cured.json()["violations"]), (0, &json!([])), "{}", protocol.spec.id);
    }
}

#[test]
fn run_reads_a_file_and_flags_replace_its_fixes() {
    write("fixed.toml", format!("{STUCK}\nfixes = ['skip-empty-range']"));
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
    let run = scenario::play(&healed).unwrap();
    let on_the_timeline = run.replay().ends()[5];
    faultscope("run -", &healed).assert_prints(0, &[&format!("! not-stuck failed earlier, at step {on_the_timeline}")]);
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let ran = faultscope("run -", r#"{"protocol": "hbase", "title": "a\u001b[2Jb"}"#);
    ran.assert_prints(0, &["a [2Jb"]);
}

#[test]
fn run_says_what_is_not_judged_yet_and_why_the_known_bug_did_not_happen() {
    let unsettled = STUCK.replace("'settle', 'put a', 'settle'", "'open a rs1', 'confirm a'");
    faultscope("run -", &unsettled).assert_prints(0, &["  1  put a", "… not-stuck not judged yet", "Add `settle`"]);
    let race_won = STUCK.replace("'open a rs1', 'confirm a'", "'settle'");
    let remark = scenario::play(&race_won).unwrap().view().remark().unwrap();
    faultscope("run -", &race_won).assert_prints(0, &["✓ not-stuck holds", &remark]);
}
