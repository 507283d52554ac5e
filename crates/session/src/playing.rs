//! Steps, fixes and comparisons, as the user asks for them.

use faultscope_engine::limits::MAX_TEXT;
use faultscope_engine::{Differences, Fixes, Problem, Scenario, Taken};
use faultscope_formats::lesson::Panel;
use faultscope_formats::link::Mode;

use crate::action::Action;
use crate::display::{Dialog, Screen};
use crate::flip::{Ending, Flip};
use crate::player::Side;
use crate::session::Session;

/// The steps that one press takes are played out in this many milliseconds at most.
const PLAYED_OUT: u32 = 4200;

impl Session {
    pub(crate) fn take_and_tell(&mut self, steps: &str) -> Result<(), Problem> {
        let (before, branches) = (self.player.position(), self.run().branches().len());
        let steps = Scenario::split_steps(steps);
        if steps.is_empty() {
            return Ok(());
        }
        if let Taken::Skipped(reason) = self.player.take(&steps)? {
            self.say(format!("Not now. {reason}"), None);
            return Ok(());
        }
        self.display.dialog = None;
        if self.player.position() > before + 1 {
            self.player.catch_up_from(before, PLAYED_OUT);
            self.player.tick();
        }
        if self.run().branches().len() > branches && self.story().is_none() {
            let offer = ("Branches", Action::Dialog(Some(Dialog::Branches)));
            self.say("You acted in the past, so this is a new branch. The old one is kept.", Some(offer));
        }
        Ok(())
    }

    /// One step to a line. Blank lines and those that start with `#` are passed over.
    pub(crate) fn edit_steps(&mut self, text: &str) -> Result<(), Problem> {
        if text.len() > MAX_TEXT {
            return Err(Problem::new("the text is over the limit of 1 MB"));
        }
        let (mut steps, mut lines) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#')) {
            steps.extend(Scenario::split_steps(line));
            lines.resize(steps.len(), number);
        }
        self.player.change(|run| run.set_steps(&steps)).map_err(|problem| {
            let line = problem.step.and_then(|step| lines.get(step).copied());
            problem.on_line(line)
        })?;
        self.display.dialog = None;
        Ok(())
    }

    pub(crate) fn set_config(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        let mut config = self.run().scenario().config.clone();
        config.set(key, value)?;
        self.player
            .change(|run| run.set_config(config))
            .map_err(|problem| problem.within(&format!("{key} is unchanged")))
    }

    pub(crate) fn flip(&mut self, side: Side, fixes: Fixes) -> Result<(), Problem> {
        if side == Side::Right {
            self.player.compare_with(Some(fixes))?;
            self.display.against = Some(fixes);
            return Ok(());
        }
        if fixes == self.run().scenario().fixes {
            return Ok(());
        }
        let before = Ending::of(self.run());
        self.player.change(|run| run.set_fixes(fixes))?;
        let flip = Flip::between(&before, &Ending::of(self.run()));
        let on_the_workbench = self.mode == Mode::Play && !self.display.figure && !self.display.present;
        if let Some(sentence) = flip.sentence(self.spec()).filter(|_| on_the_workbench) {
            let stopped_short = !flip.undecided.is_empty() && self.player.position() == self.player.length();
            let offer = match self.run().view().next_system_step() {
                Some(_) if stopped_short => ("Let it run", Action::Steps("settle".into())),
                _ => ("Watch it", Action::PlayFrom(0)),
            };
            self.say(sentence, Some(offer));
        }
        Ok(())
    }

    pub(crate) fn switch_fixes(&mut self, fixes: Fixes) -> Result<(), Problem> {
        let own = self.run().scenario().fixes;
        if fixes != own {
            self.flip(Side::Left, fixes)?;
            self.display.against = Some(own);
        }
        Ok(())
    }

    /// The set to hold the run's fixes against: the one chosen, or the first likely one that differs from them.
    pub fn other_fixes(&self) -> Fixes {
        let (spec, own) = (self.spec(), self.run().scenario().fixes);
        let cure = self.run().story().map(|story| spec.own_fixes(&story.cure));
        let report = own.is_empty().then(|| spec.report_fixes());
        let presets = spec.editorial.presets.iter().map(|preset| spec.own_fixes(&preset.fixes));
        let likely = cure.into_iter().chain(report).filter(|fixes| !fixes.is_empty());
        let mut sets = likely.chain([Fixes::EMPTY]).chain(presets).chain(spec.all_fixes().iter().map(Fixes::only));
        let differs = |&fixes: &Fixes| spec.effective(fixes) != spec.effective(own);
        self.display.against.or_else(|| sets.find(differs)).unwrap_or(own)
    }

    /// Starts or ends the comparison, as what is on screen needs. Where there can be none, Play takes Compare's place.
    pub(crate) fn keep_comparison(&mut self) {
        if self.trace().is_some() {
            return self.keep_traces_compared();
        }
        let compares = self.mode == Mode::Compare && self.display.screen == Screen::Run && !self.display.figure;
        let beat = self.story().map(|study| study.current()).filter(|beat| beat.panel == Some(Panel::Compare));
        let wanted = if compares { Some(self.other_fixes()) } else { beat.and_then(|beat| beat.against) };
        match self.player.compare_with(wanted) {
            Ok(()) if compares => self.display.against = wanted,
            Ok(()) => {}
            Err(problem) => {
                self.mode = Mode::Play;
                self.complain(problem.within("the run cannot be compared"));
            }
        }
    }

    /// To the first difference; from there, to the first different outcome.
    pub(crate) fn next_difference(&mut self) {
        if let Some(Differences { first: Some(first), outcome }) = self.player.comparison().map(|both| both.differences)
        {
            self.player.seek(outcome.filter(|_| self.player.position() == first).unwrap_or(first));
        }
    }
}
