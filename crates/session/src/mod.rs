//! The state of one element, and the one function that changes it.

mod action;
mod checking;
mod opening;
mod playing;
mod studying;

pub use action::{Action, Dialog, Draft, Effect, Export, Mode, Side};
pub use checking::Errand;
pub use playing::SPEEDS;
pub use studying::Study;

use super::compare::{Axis, Differences};
use super::job::{Job, Jobs};
use super::link::Bookmark;
use super::scene::Attention;
use super::{export, stages};
use crate::engine::{Bounds, Problem, Run, Scenario, Set, Spec};
use crate::lessons::Progress;
use crate::protocols::CATALOG;

pub struct Session {
    pub run: Run,
    /// The front page covers the run.
    pub home: bool,
    pub mode: Mode,
    /// Compare's right side, while that mode is on.
    pub against: Option<(Run, Differences)>,
    against_fixes: Option<Set>,
    pub bounds: Bounds,
    pub jobs: Jobs,
    /// A search whose result is to be acted on.
    pub errand: Option<(Errand, Job)>,
    pub study: Option<Study>,
    /// The lesson being fetched, with its bookmark, and whether the run on screen is to stay.
    awaited_lesson: Option<(String, Bookmark, bool)>,
    pub progress: Progress,
    pub playback: Option<playing::Playback>,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    pub notice: Option<Notice>,
    pub display: Display,
    /// Grows whenever the steps, fixes or config change.
    pub revision: u64,
    pub effects: Vec<Effect>,
    /// The runs of the protocols that are not on screen.
    parked: Vec<Run>,
}

/// What is on screen, apart from the run.
#[derive(Default)]
pub struct Display {
    pub attention: [Attention; 2],
    pub dialog: Option<Dialog>,
    drafts: Vec<(Draft, String)>,
    pub chart: usize,
    pub sequence_beside: bool,
    /// A compact element shows all its panels.
    pub more: bool,
    pub present: bool,
    /// The user's own choice, over the host's.
    pub dark: Option<bool>,
    pub reduced_motion: bool,
}

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub error: bool,
    /// An error may quote a user's text, so it is never read as markup.
    pub text: String,
    pub offer: Option<(&'static str, Action)>,
}

impl Display {
    pub fn draft(&self, field: Draft) -> Option<&str> {
        self.drafts.iter().find(|draft| draft.0 == field).map(|draft| draft.1.as_str())
    }

    fn set_draft(&mut self, field: Draft, text: String) {
        self.drafts.retain(|draft| draft.0 != field);
        self.drafts.push((field, text));
    }
}

impl Default for Session {
    fn default() -> Session {
        let run = Run::of_report(CATALOG.0[0]);
        Session {
            home: false,
            mode: Mode::Play,
            against: None,
            against_fixes: None,
            bounds: Bounds::new(run.spec()),
            jobs: Jobs::default(),
            errand: None,
            study: None,
            awaited_lesson: None,
            progress: Progress::default(),
            playback: None,
            speed: 1,
            notice: None,
            display: Display { sequence_beside: stages::wants_sequence_beside(run.spec().id), ..Display::default() },
            revision: 0,
            effects: Vec::new(),
            parked: Vec::new(),
            run,
        }
    }
}

impl Session {
    pub fn spec(&self) -> &'static Spec {
        self.run.spec()
    }

    pub fn sides(&self) -> Vec<&Run> {
        [&self.run].into_iter().chain(self.against.iter().map(|against| &against.0)).collect()
    }

    pub fn axis(&self) -> Axis {
        Axis::of(&self.sides())
    }

    /// Bad input becomes a notice, and changes nothing else.
    pub fn dispatch(&mut self, action: Action) {
        if let Err(problem) = self.apply(action) {
            self.notice = Some(Notice { error: true, text: problem.to_string(), offer: None });
        }
    }

    pub fn apply(&mut self, action: Action) -> Result<(), Problem> {
        let passive = matches!(
            action,
            Action::Tick | Action::Heard(..) | Action::Point(..) | Action::Draft(..) | Action::LessonFetched { .. }
        );
        if !passive {
            self.notice = None;
        }
        self.reduce(action)?;
        self.judge_state();
        Ok(())
    }

    fn reduce(&mut self, action: Action) -> Result<(), Problem> {
        match action {
            Action::Home => self.go_home(),
            Action::Protocol(protocol) => self.switch_protocol(protocol),
            Action::Mode(mode) => self.set_mode(mode)?,
            Action::NewRun => self.show(Run::new(Scenario { fixes: Set::EMPTY, ..self.run.scenario().at_start() })?),
            Action::Story(index) => self.open_story(index)?,
            Action::Open { name, text } => self.open(&text).map_err(|problem| format!("{name}: {problem}"))?,
            Action::Address(address) => self.open_address(&address)?,
            Action::Steps(steps) => self.take_and_tell(&steps)?,
            Action::ApplyEditedSteps => self.apply_edited_steps()?,
            Action::Fixes(side, fixes) => self.flip(side, fixes)?,
            Action::Config(key, value) => self.set_config(key, &value)?,
            Action::Branch(branch) => self.change_run(&mut |run| run.switch_branch(branch))?,

            Action::Seek(position) => self.seek(position),
            Action::Next if self.in_lesson() => self.next_beat()?,
            Action::Previous if self.in_lesson() => self.previous_beat()?,
            Action::Forward | Action::Next => self.seek(self.position() + 1),
            Action::Back | Action::Previous => self.seek(self.position().saturating_sub(1)),
            Action::TogglePlay => self.toggle_play()?,
            Action::PlayFrom(position) => self.play_from(position),
            Action::Tick => self.tick(),
            Action::Speed(speed) => self.speed = speed.min(SPEEDS.len() - 1),
            Action::NextDifference => self.next_difference(),

            Action::Bound(key, value) => self.set_bound(key, &value)?,
            Action::Scope(scope) => self.set_scope(scope)?,
            Action::Check => self.jobs.request(self.check_job()),
            Action::Matrix => self.request_matrix(),
            Action::CancelSearches => self.cancel_searches(),
            Action::BreakFromHere => self.break_from_here()?,
            Action::OpenTrace(row, property) => self.open_trace(row, property)?,
            Action::Heard(job, news) => {
                self.jobs.hear(&job, news);
                self.finish_errand()?;
            }

            Action::Lesson(id) => self.resume_lesson(&id)?,
            Action::LessonFetched { id, text } => self.lesson_fetched(&id, text)?,
            Action::Beat(beat) => self.go_to_beat(beat, false)?,
            Action::Answer(option) => self.answer(option),
            Action::Hint | Action::Judge => self.consult_checker(action == Action::Hint)?,
            Action::FinishLesson => self.finish_lesson(),
            Action::LeaveLesson => self.study = None,

            Action::Point(side, value) => self.display.attention[side as usize].pointed = value,
            Action::Fold(side, fold) => {
                let opened = &mut self.display.attention[side as usize].opened;
                match opened.iter().position(|other| *other == fold) {
                    Some(index) => drop(opened.remove(index)),
                    None => opened.push(fold),
                }
            }
            Action::Menu(side, key) => {
                let menu = &mut self.display.attention[side as usize].menu;
                *menu = (menu.as_ref() != Some(&key)).then_some(key);
            }
            Action::Chart(chart) => self.display.chart = chart,
            Action::ToggleSequence => self.display.sequence_beside ^= true,
            Action::ToggleMore => self.display.more ^= true,
            Action::Theme(dark) => self.display.dark = Some(dark),
            Action::Dialog(dialog) => self.open_dialog(dialog),
            Action::Draft(field, text) => self.display.set_draft(field, text),
            Action::Sample(sample) => self.fill_calculator(sample),
            Action::Present(present) => self.present(present),
            Action::Escape if self.display.attention.iter().any(|side| side.menu.is_some()) => self.close_menus(),
            Action::Escape => self.present(false),
            Action::Export(what) => self.export(what),
            Action::Copy(text) => self.effects.push(Effect::Copy(text)),
            Action::Say(text) => self.say(text, None),
            Action::Fail(text) => return Err(Problem::new(text)),
            Action::Dismiss => {}
        }
        Ok(())
    }

    fn say(&mut self, text: String, offer: Option<(&'static str, Action)>) {
        self.notice = Some(Notice { error: false, text, offer });
    }

    fn close_menus(&mut self) {
        self.display.attention.iter_mut().for_each(|side| side.menu = None);
    }

    fn present(&mut self, present: bool) {
        if self.display.present != present && !self.home {
            self.display.present = present;
            self.effects.push(Effect::Fullscreen(present));
        }
    }

    fn open_dialog(&mut self, dialog: Option<Dialog>) {
        self.playback = None;
        self.display.dialog = dialog;
        match dialog {
            Some(Dialog::Steps) => self.display.set_draft(Draft::Steps, self.run.scenario().steps.join("\n")),
            Some(Dialog::Calculator) if self.display.draft(Draft::Calculator(0)).is_none() => self.fill_calculator(0),
            _ => {}
        }
    }

    fn fill_calculator(&mut self, sample: usize) {
        let values = self.spec().calculator.and_then(|calculator| calculator.samples.get(sample));
        for (field, value) in values.map_or(&[][..], |sample| sample.1).iter().enumerate() {
            self.display.set_draft(Draft::Calculator(field), (*value).to_owned());
        }
    }

    fn export(&mut self, what: Export) {
        let name = |extension: &str| format!("faultscope-{}.{extension}", self.spec().id);
        let file = |name, mime, text| Effect::Download { name, mime, text };
        let effect = match what {
            Export::Toml => file(name("toml"), "application/toml", self.run.scenario().to_toml()),
            Export::Mermaid => file(name("mmd"), "text/plain", export::mermaid(&self.run)),
            Export::Markdown => file(name("md"), "text/markdown", export::markdown(&self.run)),
            Export::Progress => file("faultscope-progress.json".into(), "application/json", self.progress.to_json()),
            Export::Svg => Effect::DownloadStage { name: name("svg"), png: false },
            Export::Png => Effect::DownloadStage { name: name("png"), png: true },
        };
        self.effects.push(effect);
    }
}
