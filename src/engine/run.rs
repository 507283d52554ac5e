//! A run that can be stepped, sought, branched and replayed under other fixes.

use super::line::split_repeat;
use super::{Config, Entry, MAX_TEXT, Problem, Replay, Scenario, Set, Spec, View};

/// A position that keeps its meaning when the fixes change how far a `settle` unrolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// How many written steps are complete.
    pub line: usize,
    /// How many unrolled steps of the next one are taken.
    pub offset: usize,
}

impl Place {
    pub const END: Place = Place { line: usize::MAX, offset: 0 };

    pub fn of(replay: &(dyn Replay + 'static), position: usize) -> Place {
        let position = position.min(replay.length());
        let line = replay.line_of(position);
        Place { line, offset: position - replay.start_of(line) }
    }

    pub fn position(self, replay: &(dyn Replay + 'static)) -> usize {
        match replay.ends().get(self.line) {
            Some(&end) => replay.start_of(self.line).saturating_add(self.offset).min(end),
            None => replay.length(),
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Taken {
    Applied,
    /// With the reason. The step is not recorded.
    Skipped(String),
}

/// Every change either succeeds or leaves the run as it was.
pub struct Run {
    /// The present branch.
    scenario: Scenario,
    replay: Box<dyn Replay>,
    place: Place,
    /// The steps of the other branches, oldest first.
    others: Vec<Vec<String>>,
    /// How many of `others` are older than the present branch.
    branch: usize,
}

impl Run {
    /// Plays the scenario and stands at its end.
    pub fn new(mut scenario: Scenario) -> Result<Run, Problem> {
        let mut replay = scenario.protocol.replay(&scenario.config, scenario.fixes);
        for (number, step) in scenario.steps.iter_mut().enumerate() {
            *step = replay.append(step).map_err(|cause| Problem::in_step(number, step, &cause))?;
        }
        let place = Place { line: scenario.steps.len(), offset: 0 };
        Ok(Run { scenario, replay, place, others: Vec::new(), branch: 0 })
    }

    /// The protocol's first ready-made run.
    pub fn of_report(protocol: Entry) -> Run {
        Run::new(Scenario::of_story(protocol, &protocol.spec.stories[0])).expect("the ready-made runs are tested")
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn spec(&self) -> &'static Spec {
        self.scenario.protocol.spec
    }

    pub fn replay(&self) -> &(dyn Replay + 'static) {
        &*self.replay
    }

    pub fn length(&self) -> usize {
        self.replay().length()
    }

    pub fn position(&self) -> usize {
        self.place.position(self.replay())
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn view(&self) -> Box<dyn View> {
        self.replay.view(self.position())
    }

    pub fn seek(&mut self, position: usize) {
        self.place = Place::of(self.replay(), position);
    }

    /// The offset is kept as asked and clamped when read, so a flip and back returns to the same position.
    pub fn go_to(&mut self, place: Place) {
        let lines = self.scenario.steps.len();
        self.place = if place.line < lines { place } else { Place { line: lines, offset: 0 } };
    }

    /// The same steps under other fixes.
    pub fn under(&self, fixes: Set) -> Result<Run, Problem> {
        let mut run = Run::new(Scenario { fixes, ..self.scenario.clone() })?;
        run.place = self.place;
        Ok(run)
    }

    pub fn set_fixes(&mut self, fixes: Set) -> Result<(), Problem> {
        self.replay_as(Scenario { fixes, ..self.scenario.clone() })
    }

    pub fn set_config(&mut self, config: Config) -> Result<(), Problem> {
        self.replay_as(Scenario { config, ..self.scenario.clone() })
    }

    fn replay_as(&mut self, scenario: Scenario) -> Result<(), Problem> {
        Run { scenario: self.scenario, replay: self.replay, .. } = Run::new(scenario)?;
        Ok(())
    }

    /// Takes written steps from the position shown. If the first cannot happen, nothing is recorded.
    /// In the past, they start a branch.
    pub fn take<S: AsRef<str>>(&mut self, steps: &[S]) -> Result<Taken, Problem> {
        let steps: Vec<&str> = steps.iter().map(AsRef::as_ref).collect();
        self.take_all(&steps)
    }

    fn take_all(&mut self, steps: &[&str]) -> Result<Taken, Problem> {
        let first = steps.first().copied().unwrap_or_default();
        let refused = |cause: String| Problem::in_step(self.steps_so_far().len(), first, &cause);
        match self.view().refusal(first).map_err(refused)? {
            Some(reason) => Ok(Taken::Skipped(reason)),
            None => self.record(steps).map(|()| Taken::Applied),
        }
    }

    /// Adds written steps at the position shown, whether or not they can happen.
    pub fn record(&mut self, steps: &[&str]) -> Result<(), Problem> {
        let place = Place::of(self.replay(), self.position());
        let mut lines = self.part_taken(place);
        lines.extend(steps.iter().map(|&step| step.to_owned()));
        self.rewrite_from(place.line, &lines)
    }

    /// As `record`, but the run as it was stays as a branch even when the steps only add to its end.
    pub fn branch_off(&mut self, steps: &[String]) -> Result<(), Problem> {
        let old = self.scenario.steps.clone();
        self.record(&steps.iter().map(String::as_str).collect::<Vec<_>>())?;
        self.keep_as_branch(old);
        Ok(())
    }

    /// Files the steps that the present branch had, and makes the present one the newest.
    fn keep_as_branch(&mut self, old: Vec<String>) {
        if !self.others.contains(&old) {
            self.others.insert(self.branch, old);
        }
        self.others.retain(|other| *other != self.scenario.steps);
        self.branch = self.others.len();
    }

    /// Makes these the steps. The old ones stay as a branch, unless the new ones only add to them.
    pub fn set_steps(&mut self, steps: &[String]) -> Result<(), Problem> {
        let shared = self.scenario.steps.iter().zip(steps).take_while(|(old, new)| old == new).count();
        self.rewrite_from(shared, &steps[shared..])
    }

    fn rewrite_from(&mut self, keep: usize, lines: &[String]) -> Result<(), Problem> {
        let text = self.scenario.steps[..keep].iter().chain(lines).map(String::as_str);
        if Scenario::written_size(text) > MAX_TEXT {
            return Err(Problem::new("the run would pass the limit of 1 MB of text"));
        }
        let future = self.scenario.steps.split_off(keep);
        if let Err(problem) = self.append_from(keep, lines) {
            self.append_from(keep, &future).expect("these steps ran before");
            return Err(problem);
        }
        if !self.scenario.steps[keep..].starts_with(&future) {
            self.keep_as_branch([&self.scenario.steps[..keep], &future].concat());
        }
        self.go_to(Place::END);
        Ok(())
    }

    fn append_from(&mut self, keep: usize, lines: &[String]) -> Result<(), Problem> {
        self.scenario.steps.truncate(keep);
        self.replay.truncate(keep);
        for (number, line) in (keep..).zip(lines) {
            let text = self.replay.append(line).map_err(|cause| Problem::in_step(number, line, &cause))?;
            self.scenario.steps.push(text);
        }
        Ok(())
    }

    /// The written steps that lead to the position shown.
    pub fn steps_so_far(&self) -> Vec<String> {
        let place = Place::of(self.replay(), self.position());
        [&self.scenario.steps[..place.line], &self.part_taken(place)].concat()
    }

    /// Writes out the part of a `settle` or `repeat` that lies before `place`.
    fn part_taken(&self, place: Place) -> Vec<String> {
        if place.offset == 0 {
            return Vec::new();
        }
        let (_, body) = split_repeat(&self.scenario.steps[place.line]).expect("a recorded step parses");
        let body: Vec<&str> = body.into_iter().map(str::trim).collect();
        let (mut parts, mut covered) = (0, 0);
        for length in self.replay.part_lengths(place.line) {
            if covered + length > place.offset {
                break;
            }
            (parts, covered) = (parts + 1, covered + length);
        }
        let rounds = parts / body.len();
        let whole_rounds = (rounds > 0).then(|| format!("repeat {rounds}: {}", body.join("; ")));
        let last_round = body[..parts % body.len()].iter().map(|&step| step.to_owned());
        let start = self.replay().start_of(place.line);
        let last_settle = (start + covered..start + place.offset).map(|index| self.replay.step_text(index));
        whole_rounds.into_iter().chain(last_round).chain(last_settle).collect()
    }

    /// The steps of every branch, oldest first.
    pub fn branches(&self) -> Vec<&[String]> {
        let mut branches: Vec<&[String]> = self.others.iter().map(Vec::as_slice).collect();
        branches.insert(self.branch, &self.scenario.steps);
        branches
    }

    /// The index of the present branch.
    pub fn branch(&self) -> usize {
        self.branch
    }

    /// Restores the other branches, as a link stores them. Each is checked when it is switched to.
    pub fn set_other_branches(&mut self, others: Vec<Vec<String>>, branch: usize) {
        self.branch = branch.min(others.len());
        self.others = others;
    }

    /// Shows the end of another branch.
    pub fn switch_branch(&mut self, branch: usize) -> Result<(), Problem> {
        let Some(steps) = self.branches().get(branch).map(|steps| steps.to_vec()) else { return Ok(()) };
        let old = self.scenario.steps.clone();
        self.replay_as(Scenario { steps, ..self.scenario.clone() })?;
        self.others.insert(self.branch, old);
        self.others.remove(branch);
        self.branch = branch;
        self.go_to(Place::END);
        Ok(())
    }
}
