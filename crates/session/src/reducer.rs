//! The one function that changes the session.

use faultscope_engine::{Problem, Run, Scenario};
use faultscope_formats::link::Route;
use faultscope_formats::{export, scenario};

use crate::action::{Action, Effect, Export};
use crate::drafts::Drafts;
use crate::editor::Editing;
use crate::kept::Kept;
use crate::session::{Purpose, Session};

impl Action {
    /// It comes from a timer or a worker, and not from the user.
    pub fn is_passive(&self) -> bool {
        matches!(
            self,
            Action::Tick
                | Action::Edit(Editing::Compile)
                | Action::MotionEnded(_)
                | Action::Heard(..)
                | Action::LessonFetched { .. }
        )
    }

    /// It can come many times a second, as from a drag or a held key.
    pub fn comes_in_streaks(&self) -> bool {
        let moves = matches!(self, Action::Seek(_) | Action::Forward | Action::Back | Action::Next | Action::Previous);
        let steps = matches!(self, Action::Steps(_) | Action::StepsOn { .. } | Action::Fixes(..));
        moves || steps || self.is_passive() || matches!(self, Action::Edit(_) | Action::Talk(_))
    }
}

impl Session {
    /// Bad input becomes a notice, and changes nothing else.
    pub fn dispatch(&mut self, action: Action) {
        if let Err(problem) = self.apply(action) {
            self.complain(problem);
        }
    }

    pub fn apply(&mut self, action: Action) -> Result<(), Problem> {
        if !action.is_passive() {
            self.notice = None;
        }
        self.perform(|session| session.reduce(action))
    }

    /// Makes a change, and then brings in line all that follows from the run and the screen.
    pub fn perform<T>(&mut self, change: impl FnOnce(&mut Session) -> Result<T, Problem>) -> Result<T, Problem> {
        let outcome = change(self)?;
        match self.finished_request()? {
            Some((Purpose::Break(position), report)) => self.add_trace(position, &report)?,
            Some((Purpose::BreakOnly(side), report)) => self.open_difference(side, &report)?,
            Some((purpose, report)) => self.advise(purpose, &report)?,
            None => {}
        }
        self.keep_editor()?;
        self.keep_comparison();
        self.keep_score();
        Ok(outcome)
    }

    fn reduce(&mut self, action: Action) -> Result<(), Problem> {
        match action {
            Action::Home => self.go_home(),
            Action::Protocol(model) => self.switch_protocol(&model)?,
            Action::Mode(mode) => self.set_mode(mode)?,
            Action::NewRun => self.show(Run::new(Scenario::new(&self.run().scenario().model))?),
            Action::Show(scenario) => self.show_scenario(scenario)?,
            Action::Open { name, text } => {
                self.open(&text).or_else(|problem| self.mend_or_refuse(&name, &text, problem))?
            }
            Action::Address(address) => self.open_route(Route::parse(&address)?)?,
            Action::Return => self.return_to_previous(),
            Action::Edit(editing) => self.edit(editing)?,

            Action::StepsOn { revision, .. } if revision != self.player.picture().revision => {}
            Action::Steps(steps) | Action::StepsOn { steps, .. } => self.take_and_tell(&steps)?,
            Action::EditSteps(text) => self.edit_steps(&text)?,
            Action::Fixes(side, fixes) => self.flip(side, fixes.and(self.spec().all_fixes()))?,
            Action::SwitchFixes(fixes) => self.switch_fixes(fixes.and(self.spec().all_fixes()))?,
            Action::Config { key, value } => self.set_config(&key, &value)?,
            Action::Redraw { variable, role } => self.redraw(&variable, role)?,
            Action::OpenTogether(files) => self.open_together(&files)?,
            Action::Branch(branch) => self.player.change(|run| run.switch_branch(branch))?,
            Action::DeleteBranch(branch) => self.player.change(|run| run.delete_branch(branch))?,

            Action::Seek(position) => self.player.seek(position),
            Action::Next if self.story().is_some() => self.next_beat()?,
            Action::Previous if self.story().is_some() => self.previous_beat()?,
            Action::Forward | Action::Next => self.player.seek(self.player.shown() + 1),
            Action::Back | Action::Previous => self.player.seek(self.player.shown().saturating_sub(1)),
            Action::TogglePlay => self.player.toggle_play(),
            Action::PlayFrom(position) => self.player.play_from(position),
            Action::Tick => self.player.tick(),
            Action::MotionEnded(serial) => self.player.motion_ended(serial),
            Action::Speed(speed) => self.player.speed = speed,
            Action::NextDifference => self.next_difference(),

            Action::Bound { key, value } => self.checker.bounds.set(&key, &value)?,
            Action::Scope(scope) => self.set_scope(scope)?,
            Action::ResumeSearches => self.checker.jobs.resume(),
            Action::CancelSearches => self.cancel_searches(),
            Action::BreakFromHere => self.break_from_here(),
            Action::BreakOnly(side) => self.break_only(side),
            Action::OpenTrace(scenario, bounds) => self.open_trace(scenario, bounds)?,
            Action::Heard(job, news) => self.checker.jobs.hear(job, news),

            Action::Lesson(id) => self.begin_lesson(&id, true)?,
            Action::LessonFetched { id, text } => self.lesson_fetched(&id, text),
            Action::Beat(beat) => self.go_to_beat(beat, false)?,
            Action::ReplayBeat => self.replay_beat(),
            Action::Answer(option) => self.answer(option),
            Action::Hint => self.consult_checker(Purpose::Hint)?,
            Action::Judge => self.consult_checker(Purpose::Judge)?,
            Action::RestartChallenge => self.restart_challenge()?,
            Action::LeaveLesson => {
                self.player.stop();
                self.learning.study = None;
                self.effects.push(Effect::Navigate);
            }

            Action::Diagnose(action) => self.inquire(action)?,
            Action::Library(action) => self.reduce_library(action)?,
            Action::Talk(action) => self.reduce_talk(action)?,

            Action::Details(details) => self.display.details = details,
            Action::Chart(title) => self.display.chart = Some(title),
            Action::WholePicture(whole) => self.display.whole_picture = whole,
            Action::Theme(theme) => {
                self.display.theme = Some(theme);
                self.effects.push(Effect::SaveTheme(theme));
            }
            Action::Dialog(dialog) => {
                self.player.stop();
                self.display.dialog = dialog;
            }
            Action::Present(present) => self.present(present),
            Action::Export(what) => self.effects.push(self.export(what)?),
            Action::Copy(text) => self.effects.push(Effect::Copy(text)),
            Action::Say(text) => self.say(text, None),
            Action::Fail(text) => return Err(Problem::new(text)),
            Action::Dismiss => self.checker.request = None,
        }
        Ok(())
    }

    /// Takes in what the browser has stored, at the start and when another tab changes it.
    pub fn recall(&mut self, kept: Kept, text: &str) {
        match kept {
            Kept::Talk => self.talks.files.recall(text),
            Kept::Model => self.editor.drafts = Drafts::parse(text),
            Kept::Library => self.library.files.recall(text),
        }
    }

    fn export(&self, what: Export) -> Result<Effect, Problem> {
        let name = |extension: &str| format!("faultscope-{}.{extension}", self.spec().id);
        let file = |name, mime, text| Effect::Download { name, mime, text };
        Ok(match what {
            Export::Toml => file(name("toml"), "application/toml", scenario::to_toml(self.run().scenario())?),
            Export::Mermaid => file(name("mmd"), "text/plain", export::mermaid(self.run())),
            Export::Markdown => file(name("md"), "text/markdown", export::markdown(self.run())),
            Export::Progress => {
                file("faultscope-progress.json".into(), "application/json", self.learning.progress.to_json()?)
            }
        })
    }
}
