//! Holds the models to what real HBase and real Pulsar did. See docs/real-systems.md.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use serde::Deserialize;
use serde_json::{Value, json};

const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real/records");

/// Values by JSON pointer into the model's facts. Any other key is a note, which is not compared.
type Facts = BTreeMap<String, Value>;

#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Opening(Run),
    Step(Step),
}

#[derive(Deserialize)]
struct Run {
    #[serde(rename = "run")]
    title: String,
    protocol: String,
    fixes: Vec<String>,
    config: Value,
    facts: Facts,
    #[serde(skip)]
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    #[serde(rename = "step")]
    text: String,
    applied: bool,
    changed: Facts,
    unseen: Vec<String>,
}

fn read_runs(release: &Path) -> Vec<Run> {
    let text = fs::read_to_string(release.join("runs.jsonl")).expect("each release has its runs");
    let mut runs = Vec::new();
    for line in text.lines() {
        match serde_json::from_str(line).expect("a line opens a run or is a step") {
            Line::Opening(run) => runs.push(run),
            Line::Step(step) => runs.last_mut().expect("a step belongs to a run").steps.push(step),
        }
    }
    runs
}

/// What `faultscope run --json` prints for the first `taken` steps.
fn model_after(run: &Run, taken: usize) -> Value {
    let steps: Vec<&str> = run.steps[..taken].iter().map(|step| step.text.as_str()).collect();
    let scenario = json!({"protocol": run.protocol, "fixes": run.fixes, "config": run.config, "steps": steps});
    let mut child = Command::new(env!("CARGO_BIN_EXE_faultscope"))
        .args(["run", "-", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("faultscope starts");
    write!(child.stdin.take().expect("its input is piped"), "{scenario}").expect("it reads the scenario");
    let output = child.wait_with_output().expect("it ends");
    assert!(matches!(output.status.code(), Some(0 | 1)), "faultscope refused {scenario}");
    serde_json::from_slice(&output.stdout).expect("it prints JSON")
}

/// An object of the model's may have keys that the real system does not show.
fn agrees(real: &Value, model: &Value) -> bool {
    match real {
        Value::Object(fields) => {
            fields.iter().all(|(key, real)| model.get(key).is_some_and(|model| agrees(real, model)))
        }
        _ => real == model,
    }
}

fn mismatches(real: &Facts, model: &Value) -> Vec<String> {
    real.iter()
        .filter(|(key, _)| key.starts_with('/'))
        .filter_map(|(pointer, real)| match model.pointer(pointer) {
            Some(model) if agrees(real, model) => None,
            Some(model) => Some(format!("{pointer} is {real}, but {model} in the model")),
            None => Some(format!("{pointer} is {real}, but missing from the model")),
        })
        .collect()
}

/// The first state in which the model parts from the record. Later ones would only repeat it.
fn first_difference(run: &Run) -> Option<String> {
    let mut real = run.facts.clone();
    let found = mismatches(&real, &model_after(run, 0)["facts"]);
    if !found.is_empty() {
        return Some(format!("{}, at the start: {}", run.title, found.join("; ")));
    }
    for (index, step) in run.steps.iter().enumerate() {
        real.extend(step.changed.clone());
        real.retain(|key, _| !step.unseen.contains(key));
        let model = model_after(run, index + 1);
        let mut found = mismatches(&real, &model["facts"]);
        if model["steps"][index]["applied"] != step.applied {
            found.push(format!("applied is {}, but not in the model", step.applied));
        }
        if !found.is_empty() {
            return Some(format!("{}, step {} ({}): {}", run.title, index + 1, step.text, found.join("; ")));
        }
    }
    None
}

#[test]
fn models_do_what_the_real_systems_did() {
    let records = env::var_os("FAULTSCOPE_RECORDS").map_or_else(|| PathBuf::from(COMMITTED), PathBuf::from);
    let releases = fs::read_dir(records).expect("the records are there");
    let runs: Vec<Run> = releases.flat_map(|release| read_runs(&release.expect("they can be listed").path())).collect();
    assert!(!runs.is_empty(), "nothing is recorded");

    let differences: Vec<String> = thread::scope(|scope| {
        let workers: Vec<_> = runs.iter().map(|run| scope.spawn(|| first_difference(run))).collect();
        workers.into_iter().filter_map(|worker| worker.join().expect("the run is compared")).collect()
    });
    let steps: usize = runs.iter().map(|run| run.steps.len()).sum();
    println!("{} scenarios, {steps} steps, {} differences", runs.len(), differences.len());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_model_with_a_fix_that_hbase_lacked_is_caught() {
    let runs = read_runs(&Path::new(COMMITTED).join("hbase-2.6.4"));
    let mut run = runs.into_iter().find(|run| run.title == "two-crashes").expect("the run is recorded");
    run.fixes.push("skip-empty-range".to_owned());

    let difference = first_difference(&run).expect("the model ships what HBase refused");
    assert!(difference.starts_with("two-crashes, step 7 (settle)"), "{difference}");
    assert!(difference.contains("/regions/a/pushed is 4, but 7 in the model"), "{difference}");
}
