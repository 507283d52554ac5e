//! Replacing the run on screen: by another protocol's, a ready-made one, a file or a link.

use super::{Effect, Mode, Session};
use crate::engine::spec::Story;
use crate::engine::{Bounds, Entry, Place, Problem, Run, Scenario, document};
use crate::lessons::{Lesson, Progress};
use crate::protocols::CATALOG;
use crate::ui::link::{Bookmark, LessonSource, Link, Route};
use crate::ui::stages;

impl Session {
    /// Puts a run on screen, outside any lesson. Back returns to the one before.
    pub fn show(&mut self, run: Run) {
        (self.study, self.awaited_lesson, self.against_fixes) = (None, None, None);
        if self.mode == Mode::Learn {
            self.mode = Mode::Play;
        }
        self.replace_run(run);
        self.effects.push(Effect::Navigate);
    }

    pub(super) fn replace_run(&mut self, run: Run) {
        let old = std::mem::replace(&mut self.run, run);
        let spec = self.spec();
        if old.spec() != spec {
            self.cancel_searches();
            self.parked.retain(|parked| parked.spec() != spec);
            self.parked.push(old);
            (self.bounds, self.against_fixes) = (Bounds::new(spec), None);
            (self.display.chart, self.display.sequence_beside) = (0, stages::wants_sequence_beside(spec.id));
        }
        (self.home, self.display.dialog, self.display.attention) = (false, None, Default::default());
        self.run_changed();
    }

    pub(super) fn go_home(&mut self) {
        self.present(false);
        (self.home, self.playback, self.awaited_lesson) = (true, None, None);
        self.effects.push(Effect::Navigate);
    }

    pub(super) fn switch_protocol(&mut self, protocol: Entry) {
        let mode = if self.home { Mode::Play } else { self.mode };
        if protocol.spec != self.spec() {
            let parked = self.parked.iter().position(|run| run.spec() == protocol.spec);
            let run = parked.map_or_else(|| Run::of_report(protocol), |index| self.parked.remove(index));
            self.show(run);
        }
        self.home = false;
        if self.set_mode(mode).is_err() {
            self.mode = Mode::Play;
        }
    }

    pub(super) fn set_mode(&mut self, mode: Mode) -> Result<(), Problem> {
        let old = std::mem::replace(&mut self.mode, mode);
        if let Err(problem) = self.refresh_against() {
            self.mode = old;
            return Err(problem.within("the run cannot be compared"));
        }
        self.playback = None;
        self.revision += 1;
        self.effects.push(Effect::Navigate);
        if mode == Mode::Check {
            self.jobs.request(self.check_job());
            self.request_matrix();
        } else if old == Mode::Check {
            self.cancel_searches();
        }
        Ok(())
    }

    /// The ready-made run that the one on screen began as.
    pub fn story(&self) -> Option<&'static Story> {
        self.spec().stories.iter().find(|story| Some(story.title) == self.run.scenario().title.as_deref())
    }

    pub(super) fn open_story(&mut self, index: usize) -> Result<(), Problem> {
        self.show(Run::new(Scenario::of_story(self.run.scenario().protocol, &self.spec().stories[index]))?);
        Ok(())
    }

    /// Opens a scenario, a lesson, a progress record or a link, whichever the text is.
    pub fn open(&mut self, text: &str) -> Result<(), Problem> {
        let trimmed = text.trim();
        if trimmed.contains("#/") && (trimmed.starts_with("http") || trimmed.starts_with("file:")) {
            // Mail breaks a long link across lines.
            return self.open_address(&trimmed.replace(char::is_whitespace, ""));
        }
        if trimmed.starts_with("#/") && !trimmed.contains(char::is_whitespace) {
            return self.open_address(trimmed);
        }
        let root = document::parse(text)?;
        if Progress::is_progress(&root) {
            self.progress.merge(&Progress::parse(text)?);
            self.effects.push(Effect::SaveProgress);
            self.say("The progress was imported, and added to your own.".into(), None);
        } else if Lesson::is_lesson(&root) {
            let lesson = Lesson::from_document(&root, CATALOG)?;
            self.start_lesson(lesson, LessonSource::Text(text.to_owned()), Bookmark::default(), false)?;
        } else {
            self.show(Scenario::play_document(&root, CATALOG, None)?);
        }
        Ok(())
    }

    pub(super) fn open_address(&mut self, address: &str) -> Result<(), Problem> {
        match Route::parse(address)? {
            Route::Home => self.go_home(),
            Route::Protocol(protocol) => {
                self.mode = Mode::Play;
                self.show(Run::of_report(protocol));
            }
            Route::Run(link) => self.open_link(*link).map_err(|problem| format!("the link: {problem}"))?,
        }
        Ok(())
    }

    fn open_link(&mut self, link: Link) -> Result<(), Problem> {
        // A link that gives a lesson and no run means the lesson's own run.
        let keep_run = link.scenario != Scenario::new(link.scenario.protocol);
        let mut run = Run::new(link.scenario)?;
        run.go_to(link.place);
        run.set_other_branches(link.others, link.branch);
        let own_lesson = match &link.lesson {
            Some((LessonSource::Text(text), _)) => Some(Lesson::parse(text, CATALOG)?),
            Some((LessonSource::BuiltIn(id), _)) => super::studying::built_in(id).map(|_| None)?,
            None => None,
        };
        // All that can refuse the link comes before the run on screen is replaced.
        if let Some(fixes) = link.against.filter(|_| link.mode == Mode::Compare) {
            run.under(fixes)?;
        }
        if let (Some((_, bookmark)), Some(lesson)) = (&link.lesson, &own_lesson) {
            Run::new(lesson.scenario((lesson.beats.len() - 1).min(bookmark.beat)))?;
        }
        self.mode = Mode::Play;
        self.show(run);
        (self.bounds, self.against_fixes) = (link.bounds, link.against);
        match (link.lesson, own_lesson) {
            (Some((source, bookmark)), Some(lesson)) => self.start_lesson(lesson, source, bookmark, keep_run)?,
            (Some((LessonSource::BuiltIn(id), bookmark)), _) => self.fetch_lesson(&id, bookmark, keep_run)?,
            _ => {}
        }
        // With no fixes given for its right side, Compare may be out of reach, and the run still opens.
        if let Err(problem) = self.set_mode(link.mode) {
            self.say(problem.to_string(), None);
        }
        Ok(())
    }

    /// What the address should stand for.
    pub fn route(&self) -> Route {
        if self.home {
            return Route::Home;
        }
        let awaited = self.awaited_lesson.as_ref().filter(|awaited| awaited.2);
        let awaited = awaited.map(|(id, bookmark, _)| (LessonSource::BuiltIn(id.clone()), bookmark.clone()));
        let mut others: Vec<Vec<String>> = self.run.branches().into_iter().map(<[String]>::to_vec).collect();
        others.remove(self.run.branch());
        Route::Run(Box::new(Link {
            // A sweep only shows the way to the end, which is where a reload should land.
            place: if self.is_sweeping() { Place::END } else { self.run.place() },
            mode: self.mode,
            against: self.against_fixes,
            bounds: self.bounds,
            lesson: self.study.as_ref().map(|study| (study.source.clone(), study.bookmark())).or(awaited),
            others,
            branch: self.run.branch(),
            ..Link::of(self.run.scenario().clone())
        }))
    }
}
