use std::path::PathBuf;

use faultscope::engine::words::{count, printable};
use faultscope::engine::{Named, Problem, Run, Scenario, document};
use faultscope::protocols::CATALOG;
use serde::Serialize;
use serde_json::value::RawValue;

use super::{Output, Status, input};

/// Play a scenario, and judge its final state
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faultscope run review.toml --no-fixes
  echo '{\"protocol\": \"hbase\", \"steps\": [\"put a\", \"settle\"]}' | faultscope run - --json")]
pub struct Options {
    /// A scenario in TOML or JSON; - reads standard input
    file: PathBuf,
    /// Use this fix in place of the file's list; may be repeated
    #[arg(long = "fix", value_name = "ID")]
    fixes: Vec<String>,
    /// Use no fix, whatever the file says
    #[arg(long, conflicts_with = "fixes")]
    no_fixes: bool,
    /// Print the steps, facts and violations as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<Output, Problem> {
    let fixes = (options.no_fixes || !options.fixes.is_empty()).then_some(&options.fixes[..]);
    let run = input::with_text(&options.file, |text| Scenario::play_document(&document::parse(text)?, CATALOG, fixes))?;
    Ok(Output {
        text: if options.json { json(&run) } else { transcript(&run) },
        status: if run.view().violations().is_empty() { Status::Clean } else { Status::Violation },
    })
}

#[derive(Serialize)]
struct RunJson<'a> {
    steps: Vec<StepJson<'a>>,
    facts: Box<RawValue>,
    violations: Vec<&'static str>,
    first_violations: Named<usize>,
}

#[derive(Serialize)]
struct StepJson<'a> {
    step: &'a str,
    applied: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    violations: Vec<&'static str>,
}

fn json(run: &Run) -> String {
    let (spec, replay) = (run.spec(), run.replay());
    let mut steps = Vec::new();
    replay.walk(0, run.length(), &mut |view| {
        if view.position() == replay.ends()[steps.len()] {
            let step = &run.scenario().steps[steps.len()];
            let reason = (view.skipped() && !step.starts_with("repeat")).then(|| view.told());
            let violations = spec.property_ids(view.violations());
            steps.push(StepJson { step, applied: reason.is_none(), reason, violations });
        }
    });
    let view = run.view();
    let output = RunJson {
        steps,
        facts: RawValue::from_string(view.facts()).expect("facts are JSON"),
        violations: spec.property_ids(view.violations()),
        first_violations: Named(run.first_violations().into_iter().map(|(id, line)| (id.to_owned(), line)).collect()),
    };
    serde_json::to_string(&output).expect("the output has only text keys") + "\n"
}

fn transcript(run: &Run) -> String {
    let (spec, scenario, view) = (run.spec(), run.scenario(), run.view());
    let title = scenario.title.as_deref().map_or(String::new(), |title| format!(": {}", printable(title)));
    let mut text = format!("{}{title}\nconfig: {}\n", spec.name, scenario.config.summary());
    text += &format!("fixes: {}\n\n", spec.fix_summary(scenario.fixes));
    let rows = run.transcript();
    let width = rows.iter().map(|row| row.step.len() + 2 * row.depth).filter(|&width| width < 30).max().unwrap_or(0);
    for row in rows {
        let number = row.number.map(|number| number.to_string()).unwrap_or_default();
        let step = "  ".repeat(row.depth) + &row.step;
        text += format!("{number:>3}  {step:width$}  {}", row.told).trim_end();
        text.push('\n');
    }
    text += &format!("\nAfter {}:\n", count(run.length() as u64, "unrolled step"));
    let (violations, firsts) = (view.violations(), run.first_violations());
    for (index, property) in spec.properties.iter().enumerate() {
        let first = firsts.iter().find(|first| first.0 == property.id).map(|first| first.1);
        text += &match first {
            Some(step) if violations.has(index) => {
                let alarm = view.alarm(index);
                format!("  ✗ {} fails, first at step {step}. {}: {}\n", property.id, alarm.headline, alarm.text)
            }
            Some(step) => format!("  ✓ {} holds now, but first failed at step {step}\n", property.id),
            None => format!("  ✓ {} holds\n", property.id),
        };
    }
    for reason in view.reasons().iter().take(usize::from(!violations.is_empty())) {
        text += &format!("\n{}:\n", reason.title);
        let width = reason.rows.iter().map(|row| row.label.len()).max().unwrap_or(0);
        text.extend(reason.rows.iter().map(|row| format!("  {:width$}  {}\n", row.label, row.value)));
        text.extend(reason.notes.iter().map(|note| format!("  {note}\n")));
    }
    text
}
