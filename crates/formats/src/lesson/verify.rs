//! Holds what a lesson says to what the engine does.

use super::{Beat, Challenge, Lesson, Task};
use crate::engine::search::Report;
use crate::engine::{Problem, Run, Scenario, Set, document};

impl Lesson {
    /// Plays every beat and solution, and returns each mismatch.
    pub fn verify(&self) -> Vec<Problem> {
        let mismatch = |(index, beat): (usize, &Beat)| {
            let problem = verify_beat(beat, self.scenario(index)).err()?;
            Some(problem.on_line(beat.line).within(&format!("beat {}", index + 1)))
        };
        self.beats.iter().enumerate().filter_map(mismatch).collect()
    }
}

fn verify_beat(beat: &Beat, scenario: Scenario) -> Result<(), Problem> {
    let run = Run::new(scenario)?;
    let (spec, view) = (run.spec(), run.view());
    if let Some(expected) = beat.violations.filter(|&expected| expected != view.violations()) {
        let [expected, found] = [expected, view.violations()].map(|set| spec.property_ids(set).join(", "));
        return Err(format!("expected the violations [{expected}], found [{found}]").into());
    }
    let facts = document::parse_json(&view.facts())?;
    if let Some(difference) = beat.facts.as_ref().and_then(|expected| expected.difference(&facts, "facts")) {
        return Err(difference.into());
    }
    match &beat.challenge {
        Some(challenge @ Challenge { task: Task::Break { solution }, .. }) => verify_trace(challenge, solution, run),
        Some(challenge @ Challenge { task: Task::FewestFixes { allowed, solution }, .. }) => {
            verify_fixes(challenge, *allowed, *solution, run.scenario())
        }
        None => Ok(()),
    }
}

fn decided(report: Report) -> Result<Report, Problem> {
    match &report.limit {
        Some(limit) => Err(format!("the challenge's search is cut short at {limit}; lower its bounds").into()),
        None => Ok(report),
    }
}

fn verify_trace(challenge: &Challenge, solution: &[String], mut run: Run) -> Result<(), Problem> {
    let setup = run.scenario().clone();
    let report = decided(run.view().search(challenge.goal()).finish())?;
    let (_, shortest) =
        report.shortest().ok_or_else(|| Problem::new("nothing breaks within the challenge's bounds"))?;
    run.take(solution)?;
    match challenge.steps_to_break(&setup, &run) {
        None => Err(Problem::new("the solution breaks none of the challenge's properties")),
        Some(steps) if steps == shortest.len() && steps == solution.len() => Ok(()),
        Some(_) => Err(format!("the solution is not a shortest trace, such as: {}", shortest.join(", ")).into()),
    }
}

fn verify_fixes(challenge: &Challenge, allowed: Set, solution: Set, setup: &Scenario) -> Result<(), Problem> {
    let holds = |fixes| {
        let start = setup.protocol.replay(&setup.config, fixes).view(0);
        decided(start.search(challenge.goal()).finish()).map(|report| report.all_hold())
    };
    if !solution.without(allowed).is_empty() {
        return Err(Problem::new("the solution uses a fix that is not allowed"));
    }
    if !holds(solution)? {
        return Err(Problem::new("the solution's fixes do not hold within the challenge's bounds"));
    }
    for fewer in allowed.subsets().filter(|fixes| fixes.len() < solution.len()) {
        if holds(fewer)? {
            return Err(format!("fewer fixes hold too: {}", setup.protocol.spec.fix_summary(fewer)).into());
        }
    }
    Ok(())
}
