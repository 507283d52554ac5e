//! Steps, fixes and movement along the timeline.

use super::{Action, Draft, Mode, Session, Side};
use crate::engine::words::listed;
use crate::engine::{MAX_TEXT, Problem, Run, Scenario, Set, Taken, document};
use crate::ui::compare::Differences;

/// `(label, milliseconds between frames, steps in a frame)`.
pub const SPEEDS: [(&str, u32, usize); 6] =
    [("0.5×", 1600, 1), ("1×", 800, 1), ("2×", 400, 1), ("4×", 200, 1), ("16×", 50, 1), ("400×", 50, 25)];

/// A sweep takes about this many milliseconds, however many steps it has.
const SWEEP: usize = 2400;
/// A `repeat` that adds more steps than this is swept through, so that its figures are seen to climb.
const LONG_REPEAT: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Playback {
    /// At the chosen speed.
    Chosen,
    /// Briskly, to the end.
    Sweep { milliseconds: u32, stride: usize },
}

impl Session {
    /// On the timeline, which in Compare covers both sides.
    pub fn position(&self) -> usize {
        self.axis().position(self.run.place())
    }

    pub fn seek(&mut self, position: usize) {
        self.playback = None;
        self.move_to(position);
    }

    fn move_to(&mut self, position: usize) {
        let place = self.axis().place(position);
        self.run.go_to(place);
        self.against.iter_mut().for_each(|against| against.0.go_to(place));
        self.close_menus();
    }

    /// The time between ticks, while the run plays.
    pub fn tick_interval(&self) -> Option<u32> {
        self.playback.map(|playback| match playback {
            Playback::Chosen => SPEEDS[self.speed].1,
            Playback::Sweep { milliseconds, .. } => milliseconds,
        })
    }

    pub fn is_sweeping(&self) -> bool {
        matches!(self.playback, Some(Playback::Sweep { .. }))
    }

    pub(super) fn tick(&mut self) {
        let stride = match self.playback {
            Some(Playback::Chosen) => SPEEDS[self.speed].2,
            Some(Playback::Sweep { stride, .. }) => stride,
            None => return,
        };
        self.move_to(self.position() + stride);
        self.playback = self.playback.filter(|_| self.position() < self.axis().length());
    }

    pub(super) fn play_from(&mut self, position: usize) {
        self.seek(position);
        self.playback = (position < self.axis().length()).then_some(Playback::Chosen);
    }

    pub(super) fn sweep_from(&mut self, position: usize) {
        let steps = self.axis().length().saturating_sub(position);
        if steps > 1 && !self.display.reduced_motion {
            let stride = steps.div_ceil(60);
            self.move_to(position + 1);
            self.playback = Some(Playback::Sweep { milliseconds: (SWEEP * stride / steps).min(600) as u32, stride });
        }
    }

    /// At the end it lets the system run if it can, and otherwise starts again.
    pub(super) fn toggle_play(&mut self) -> Result<(), Problem> {
        let position = self.position();
        if self.playback.take().is_some() {
            return Ok(());
        }
        if position == self.axis().length() {
            if self.sides().iter().all(|run| run.view().next_system_step().is_none()) {
                self.play_from(0);
                return Ok(());
            }
            self.take(&["settle"])?;
        }
        self.play_from(position);
        self.tick();
        Ok(())
    }

    pub(super) fn change_run(
        &mut self,
        change: &mut dyn FnMut(&mut Run) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        change(&mut self.run)?;
        self.run_changed();
        Ok(())
    }

    pub(super) fn run_changed(&mut self) {
        self.revision += 1;
        self.playback = None;
        self.errand = None;
        self.close_menus();
        if let Err(problem) = self.refresh_against() {
            self.mode = Mode::Play;
            self.say(format!("The run cannot be compared: {problem}."), None);
        }
    }

    pub(super) fn refresh_against(&mut self) -> Result<(), Problem> {
        self.against = None;
        if self.mode == Mode::Compare {
            let fixes = self.against_fixes.unwrap_or_else(|| self.suggested_against());
            let right = self.run.under(fixes)?;
            let differences = Differences::between(&self.run, &right);
            (self.against, self.against_fixes) = (Some((right, differences)), Some(fixes));
        }
        Ok(())
    }

    /// The ready-made run's cure, else the report's fix, else no fix: the first that is not the left side's.
    fn suggested_against(&self) -> Set {
        let spec = self.spec();
        let cure = self.story().map(|story| story.cure).filter(|cure| !cure.is_empty());
        let report = spec.presets.iter().find(|preset| preset.label.contains("report")).map(|preset| preset.fixes);
        let mut sets = cure.into_iter().chain(report).map(|ids| spec.own_fixes(ids));
        sets.next().filter(|&fixes| fixes != self.run.scenario().fixes).unwrap_or(Set::EMPTY)
    }

    /// Takes steps from the position shown. In Compare, it is enough that one side can take the first.
    pub fn take(&mut self, steps: &[&str]) -> Result<Taken, Problem> {
        let first = steps.first().copied().unwrap_or_default();
        let only_right = self.against.as_ref().is_some_and(|against| against.0.view().refusal(first) == Ok(None))
            && self.run.view().refusal(first).is_ok_and(|refusal| refusal.is_some());
        let taken = if only_right { self.run.record(steps).map(|()| Taken::Applied) } else { self.run.take(steps) }?;
        if taken == Taken::Applied {
            self.run_changed();
            self.judge_state();
        }
        Ok(taken)
    }

    pub(super) fn take_and_tell(&mut self, steps: &str) -> Result<(), Problem> {
        // Input never waits for a sweep: the step comes after all that the sweep was showing.
        if self.is_sweeping() {
            self.seek(usize::MAX);
        }
        let (before, branches) = (self.position(), self.run.branches().len());
        match self.take(&steps.split(',').collect::<Vec<_>>())? {
            Taken::Skipped(reason) => self.say(format!("Not now. {reason}"), None),
            Taken::Applied if self.run.branches().len() > branches => {
                self.say("You acted in the past, so this is a new branch. The old one is kept below.".into(), None);
            }
            Taken::Applied if steps.starts_with("repeat") && self.position() > before + LONG_REPEAT => {
                self.sweep_from(before)
            }
            Taken::Applied => {}
        }
        Ok(())
    }

    /// One step to a line. Blank lines and those that start with `#` are passed over.
    pub(super) fn apply_edited_steps(&mut self) -> Result<(), Problem> {
        let text = self.display.draft(Draft::Steps).unwrap_or_default();
        if text.len() > MAX_TEXT {
            return Err(document::too_long());
        }
        let (mut steps, mut lines) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#')) {
            steps.extend(Scenario::split_steps(line));
            lines.resize(steps.len(), number);
        }
        self.change_run(&mut |run| run.set_steps(&steps)).map_err(|problem| {
            let line = problem.step.and_then(|step| lines.get(step).copied());
            problem.on_line(line)
        })?;
        self.display.dialog = None;
        Ok(())
    }

    pub(super) fn set_config(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        let mut config = self.run.scenario().config;
        config.set(key, value)?;
        self.change_run(&mut |run| run.set_config(config))
            .map_err(|problem| problem.within(&format!("{key} is unchanged")))?;
        self.check_again();
        Ok(())
    }

    pub(super) fn flip(&mut self, side: Side, fixes: Set) -> Result<(), Problem> {
        if self.is_sweeping() {
            self.seek(usize::MAX);
        }
        if side == Side::Right {
            self.run.under(fixes)?;
            self.against_fixes = Some(fixes);
            self.run_changed();
            return Ok(());
        }
        let (before, old_fixes) = (self.run.view(), self.run.scenario().fixes);
        self.run.set_fixes(fixes)?;
        self.run_changed();
        self.check_again();
        let (spec, after) = (self.spec(), self.run.view());
        let cured = before.violations().without(after.violations());
        if self.mode != Mode::Play || old_fixes == fixes {
            return Ok(());
        }
        if before.next_system_step().is_none() && after.next_system_step().is_some() {
            let text = "That unblocked the system. Press P to play the rest.";
            self.say(text.into(), Some(("Play the rest", Action::TogglePlay)));
        } else if !cured.is_empty() {
            let ids = listed(spec.property_ids(cured).iter().map(|id| format!("`{id}`")));
            let unblocked =
                if cured.and(spec.at_rest_properties()) == cured { "That unblocked the system. " } else { "" };
            let text = format!("{unblocked}The same steps now end with {ids} holding. Press P to watch.");
            self.say(text, Some(("Watch it", Action::PlayFrom(0))));
        }
        Ok(())
    }

    /// To the first difference; from there, to the first different outcome.
    pub(super) fn next_difference(&mut self) {
        if let Some((_, Differences { first: Some(first), outcome })) = self.against {
            self.seek(outcome.filter(|_| self.position() == first).unwrap_or(first));
        }
    }
}
