//! The unrolled steps of one branch under one set of fixes, and the means to get back to any of them.

use std::any::Any;
use std::rc::Rc;

use super::line::too_many_steps;
use super::{Explain, Kind, Last, Line, MAX_STEPS, Moment, Set, Track, View};

/// A state can grow with the run, so only this many are kept, evenly spaced: memory stays linear.
const MOST_CHECKPOINTS: usize = 8;
const FIRST_INTERVAL: usize = 256;

/// What the timeline shows of an unrolled step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub kind: Kind,
    pub applied: bool,
    /// Those of the state after the step.
    pub violations: Set,
}

/// A history of any protocol. Position `n` is the state after `n` unrolled steps.
pub trait Replay {
    /// Appends a written step and returns its plain spelling. On an error the history is unchanged.
    fn append(&mut self, text: &str) -> Result<String, String>;
    /// Keeps the first `lines` written steps.
    fn truncate(&mut self, lines: usize);
    /// `marks()[n]` is the step from position `n` to `n + 1`.
    fn marks(&self) -> &[Mark];
    /// The position after each written step.
    fn ends(&self) -> &[usize];
    /// The text of the step from `index` to `index + 1`.
    fn step_text(&self, index: usize) -> String;
    /// How many unrolled steps each part of a written step took; a `repeat` has its body's parts for each round.
    fn part_lengths(&self, line: usize) -> Vec<usize>;
    fn view(&self, position: usize) -> Box<dyn View>;
    /// Moves one of this history's views on by one step.
    fn advance(&self, view: &mut dyn View);
    /// The named values that the step at `index` may change, as they are in `view`.
    fn fields(&self, view: &dyn View, index: usize) -> Vec<(String, String)>;
    fn tracks(&self) -> &[Track];
    /// The value of each track at each position, position by position.
    fn samples(&self) -> &[u64];
}

pub struct History<P: Explain> {
    head: Moment<P>,
    /// `None` is an idle `settle`.
    steps: Vec<Option<P::Step>>,
    marks: Vec<Mark>,
    ends: Vec<usize>,
    /// The position after each step or `settle`, those inside a `repeat` too.
    part_ends: Vec<usize>,
    tracks: Vec<Track>,
    samples: Vec<u64>,
    /// The state at every `interval`th position, from 0.
    checkpoints: Vec<P::State>,
    interval: usize,
    at_rest: Set,
}

impl<P: Explain> History<P> {
    pub fn new(rules: P) -> History<P> {
        let state = rules.start();
        let mut samples = Vec::new();
        rules.sample(&state, &mut samples);
        History {
            steps: Vec::new(),
            marks: Vec::new(),
            ends: Vec::new(),
            part_ends: Vec::new(),
            tracks: rules.tracks(),
            samples,
            checkpoints: vec![state.clone()],
            interval: FIRST_INTERVAL,
            at_rest: P::SPEC.at_rest_properties(),
            head: Moment { rules: Rc::new(rules), state, last: Last::Start, position: 0 },
        }
    }

    fn unroll(&mut self, line: &Line<P::Step>) -> Result<(), String> {
        for _ in 0..line.rounds.unwrap_or(1) {
            for &step in &line.body {
                match step {
                    Some(_) => self.push(step)?,
                    None => self.settle()?,
                }
                self.part_ends.push(self.steps.len());
            }
        }
        Ok(())
    }

    fn settle(&mut self) -> Result<(), String> {
        let before = self.steps.len();
        while let Some(step) = self.head.rules.next_system_step(&self.head.state) {
            self.push(Some(step))?;
        }
        if self.steps.len() == before { self.push(None) } else { Ok(()) }
    }

    fn push(&mut self, step: Option<P::Step>) -> Result<(), String> {
        if self.steps.len() == MAX_STEPS {
            return Err(too_many_steps());
        }
        self.head.take(step);
        let Moment { rules, state, last, .. } = &self.head;
        self.steps.push(step);
        self.marks.push(Mark {
            kind: step.map_or(Kind::System, |step| P::SPEC.verbs[P::verb(step)].kind),
            applied: !matches!(last, Last::Skipped(..)),
            violations: rules.violations(state, self.at_rest),
        });
        rules.sample(state, &mut self.samples);
        if self.steps.len() == self.checkpoints.len() * self.interval {
            self.add_checkpoint();
        }
        Ok(())
    }

    fn add_checkpoint(&mut self) {
        if self.checkpoints.len() == MOST_CHECKPOINTS {
            let mut keep = false;
            self.checkpoints.retain(|_| {
                keep = !keep;
                keep
            });
            self.interval *= 2;
        }
        self.checkpoints.push(self.head.state.clone());
    }

    fn moment(&self, position: usize) -> Moment<P> {
        // Start before the last step, so that it is taken again and its outcome is known.
        let checkpoint = position.saturating_sub(1) / self.interval;
        let mut moment = Moment {
            rules: self.head.rules.clone(),
            state: self.checkpoints[checkpoint].clone(),
            last: Last::Start,
            position: checkpoint * self.interval,
        };
        for &step in &self.steps[moment.position..position] {
            moment.take(step);
        }
        moment
    }

    fn start_of(&self, line: usize) -> usize {
        line.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    fn parts_until(&self, position: usize) -> usize {
        self.part_ends.partition_point(|&end| end <= position)
    }
}

impl<P: Explain> Replay for History<P> {
    fn append(&mut self, text: &str) -> Result<String, String> {
        let line = Line::parse(&*self.head.rules, text)?;
        self.unroll(&line).inspect_err(|_| self.truncate(self.ends.len()))?;
        self.ends.push(self.steps.len());
        Ok(line.to_string())
    }

    fn truncate(&mut self, lines: usize) {
        let position = self.start_of(lines);
        if position == self.steps.len() {
            return;
        }
        self.head = self.moment(position);
        self.ends.truncate(lines);
        self.part_ends.truncate(self.parts_until(position));
        self.steps.truncate(position);
        self.marks.truncate(position);
        self.samples.truncate((position + 1) * self.tracks.len());
        self.checkpoints.truncate(position / self.interval + 1);
    }

    fn marks(&self) -> &[Mark] {
        &self.marks
    }

    fn ends(&self) -> &[usize] {
        &self.ends
    }

    fn step_text(&self, index: usize) -> String {
        self.steps[index].map_or_else(|| "settle".into(), |step| step.to_string())
    }

    fn part_lengths(&self, line: usize) -> Vec<usize> {
        let mut previous = self.start_of(line);
        let ends = &self.part_ends[self.parts_until(previous)..self.parts_until(self.ends[line])];
        ends.iter().map(|&end| end - std::mem::replace(&mut previous, end)).collect()
    }

    fn view(&self, position: usize) -> Box<dyn View> {
        Box::new(self.moment(position))
    }

    fn advance(&self, view: &mut dyn View) {
        let moment: &mut Moment<P> = (view as &mut dyn Any).downcast_mut().expect("a history moves its own views");
        moment.take(self.steps[moment.position]);
    }

    fn fields(&self, view: &dyn View, index: usize) -> Vec<(String, String)> {
        self.head.rules.fields(&view.typed::<P>().state, self.steps.get(index).copied().flatten())
    }

    fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    fn samples(&self) -> &[u64] {
        &self.samples
    }
}

impl dyn Replay {
    /// The number of unrolled steps.
    pub fn length(&self) -> usize {
        self.marks().len()
    }

    /// The position before a written step.
    pub fn start_of(&self, line: usize) -> usize {
        line.checked_sub(1).map_or(0, |previous| self.ends()[previous])
    }

    /// The written step that the unrolled step at `index` belongs to.
    pub fn line_of(&self, index: usize) -> usize {
        self.ends().partition_point(|&end| end <= index)
    }

    /// The position at which a property first fails.
    pub fn first_violation(&self, property: usize) -> Option<usize> {
        self.marks().iter().position(|mark| mark.violations.has(property)).map(|index| index + 1)
    }

    /// Shows `visit` the view after each step from position `from` to `to`.
    pub fn walk(&self, from: usize, to: usize, visit: &mut dyn FnMut(&dyn View)) {
        let mut view = self.view(from);
        for _ in from..to {
            self.advance(&mut *view);
            visit(&*view);
        }
    }

    /// The view at `position`, and `(name, before, after)` for each value that the step to it changed.
    pub fn view_with_changes(&self, position: usize) -> (Box<dyn View>, Vec<[String; 3]>) {
        let Some(index) = position.checked_sub(1) else { return (self.view(0), Vec::new()) };
        let mut view = self.view(index);
        let before = self.fields(&*view, index);
        self.advance(&mut *view);
        let changed = self.fields(&*view, index).into_iter().filter_map(|(name, after)| {
            let old = before.iter().find(|(other, _)| *other == name).map_or("none", |(_, value)| value);
            (old != after).then(|| [name, old.to_owned(), after])
        });
        let changes = changed.collect();
        (view, changes)
    }
}
