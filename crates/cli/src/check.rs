use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use faultscope_engine::search::{Goal, Limits, Report, Search};
use faultscope_engine::words::{count, grouped, quoted};
use faultscope_engine::{Bounds, Config, Problem, SettingError};

use crate::input;
use crate::output::{Output, Status, json_line, tell};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// Search every order of steps for the shortest one that breaks each property
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faultscope check vshard --fix versions --fix keep-records --fix check-data-version
  faultscope check hbase --fix skip-empty-range --config crash_while_opening=false --bound flushes=0")]
pub struct Options {
    /// One of those that `faultscope list` shows, or a .fault file
    protocol: String,
    /// Switch a fix on; may be repeated
    #[arg(long = "fix", value_name = "ID")]
    fixes: Vec<String>,
    /// Change a config value; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    config: Vec<String>,
    /// Change how often a step may be taken; may be repeated
    #[arg(long = "bound", value_name = "KEY=N")]
    bounds: Vec<String>,
    /// Give up at this many states
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.states as u32, value_parser = clap::value_parser!(u32).range(2..))]
    max_states: u32,
    /// Give up at this much memory
    #[arg(long, value_name = "MB", default_value_t = Limits::DEFAULT.megabytes as u32,
          value_parser = clap::value_parser!(u32).range(1..=Limits::MOST_MEGABYTES as i64))]
    max_memory: u32,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn check(options: &Options) -> Result<Output, Problem> {
    let protocol = input::model(&options.protocol)?;
    let spec = &protocol.spec;
    let fixes = spec.fix_set(&options.fixes).map_err(|cause| Problem::new(cause).within("--fix"))?;
    let (mut config, mut bounds) = (Config::new(spec), Bounds::new(spec));
    each_pair("--config", &options.config, |key, value| config.set(key, value))?;
    each_pair("--bound", &options.bounds, |key, value| bounds.set(key, value))?;
    let limits = Limits { states: options.max_states as usize, megabytes: options.max_memory as usize };
    let goal = Goal { limits, ..Goal::check(bounds.clone()) };
    let report = finish_with_progress(protocol.replay(&config, fixes).view(0).search(goal));
    let status = match report.shortest() {
        Some(_) => Status::Violation,
        None if report.complete => Status::Clean,
        None => Status::CutShort,
    };
    let heading = || {
        let (config, fixes, bounds) = (config.summary(), spec.fix_summary(fixes), bounds.summary());
        format!("{}\nconfig: {config}\nfixes: {fixes}\nbounds: {bounds}\n\n", spec.name)
    };
    Ok(Output { text: if options.json { json_line(&report) } else { heading() + &findings(&report) }, status })
}

fn each_pair(
    flag: &str,
    pairs: &[String],
    mut set: impl FnMut(&str, &str) -> Result<(), SettingError>,
) -> Result<(), Problem> {
    let each = |pair: &String| match pair.split_once('=') {
        Some((key, value)) => Ok(set(key, value)?),
        None => Err(Problem::new(format!("{} needs a value, as in KEY=VALUE", quoted(pair)))),
    };
    pairs.iter().try_for_each(each).map_err(|problem| problem.within(flag))
}

fn finish_with_progress(mut search: Box<dyn Search>) -> Report {
    const CLEAR_LINE: &str = "\r\x1b[K";
    if !stderr().is_terminal() {
        return search.finish();
    }
    let mut shown = Instant::now();
    while search.advance() {
        if shown.elapsed() >= PROGRESS_EVERY {
            let report = search.report();
            tell(&format!("{CLEAR_LINE}searching: {} states, {} steps deep", grouped(report.states), report.depth));
            shown = Instant::now();
        }
    }
    tell(CLEAR_LINE);
    search.report()
}

fn findings(report: &Report) -> String {
    let states = count(report.states, "state");
    let mut text = String::new();
    for finding in &report.properties {
        let id = &finding.id;
        text += &match (&finding.trace, finding.holds) {
            (Some(trace), _) => {
                format!("✕ {id} fails in {}:\n    {}\n", count(trace.len() as u64, "step"), trace.join(", "))
            }
            (None, Some(_)) => format!("✓ {id} holds in all {states} within these bounds\n"),
            (None, None) => format!("? {id} is undecided\n"),
        };
    }
    if let Some(limit) = &report.limit {
        text += &format!("\nCut short at the limit of {limit}, after {states}. This is not a pass.\n");
        text += "Lower the bounds, or raise --max-states and --max-memory.\n";
    }
    text
}
