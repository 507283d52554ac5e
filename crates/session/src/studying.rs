//! Taking a lesson.

use super::{Action, Effect, Errand, Mode, Session};
use crate::engine::search::Report;
use crate::engine::words::{count, find, folded};
use crate::engine::{Place, Problem, Run, Scenario};
use crate::lessons::{Beat, Challenge, Lesson, Record, Task};
use crate::protocols::CATALOG;
use crate::ui::job::Job;
use crate::ui::link::{Bookmark, LessonSource};

pub struct Study {
    pub lesson: Lesson,
    pub source: LessonSource,
    /// From 0.
    pub beat: usize,
    /// The run as the beat leaves it.
    pub scripted: Scenario,
    /// For each beat, the option chosen.
    pub answers: Vec<Option<usize>>,
    /// The steps or fixes with which the beat's challenge was won.
    pub won: Option<usize>,
    /// What the checker last said, a button to go with it, and the revision and position that it spoke of.
    pub advice: Option<(String, Option<Action>, (u64, usize))>,
    pub finished: bool,
}

impl Study {
    pub fn current(&self) -> &Beat {
        &self.lesson.beats[self.beat]
    }

    /// A prediction has been asked for and not made.
    pub fn is_asking(&self) -> bool {
        self.current().question.is_some() && self.answers[self.beat].is_none()
    }

    /// Whether a beat that is still ahead reveals a prediction that has not been made.
    pub fn is_spoiler(&self, beat: usize) -> bool {
        beat > self.beat && self.lesson.beats[beat - 1].question.is_some() && self.answers[beat - 1].is_none()
    }

    /// What a fix would do is yet to be asked, or is the challenge.
    pub fn keeps_fixes_secret(&self) -> bool {
        self.current().challenge.is_some() || (0..self.lesson.beats.len()).any(|beat| self.is_spoiler(beat))
    }

    pub fn bookmark(&self) -> Bookmark {
        let answers = self.answers.iter().enumerate().filter_map(|(beat, option)| Some((beat, (*option)?)));
        Bookmark { beat: self.beat, answers: answers.collect() }
    }

    /// The key of its progress record.
    pub fn id(&self) -> String {
        match &self.source {
            LessonSource::BuiltIn(id) => id.clone(),
            LessonSource::Text(_) => format!("own/{}", self.lesson.title),
        }
    }
}

/// The id of a built-in lesson, as its file spells it.
pub(super) fn built_in(id: &str) -> Result<String, String> {
    let ids = CATALOG
        .0
        .iter()
        .flat_map(|entry| entry.spec.lessons.iter().map(|(name, _)| format!("{}/{name}", entry.spec.id)));
    let ids: Vec<String> = ids.collect();
    find("lesson", id, &ids.iter().map(String::as_str).collect::<Vec<_>>()).map(|_| folded(id))
}

impl Session {
    pub fn in_lesson(&self) -> bool {
        self.lesson_on_screen().is_some()
    }

    pub fn lesson_on_screen(&self) -> Option<&Study> {
        self.study.as_ref().filter(|_| self.mode == Mode::Learn && !self.home)
    }

    /// What the challenge on screen asks for.
    pub fn task(&self) -> Option<&Task> {
        Some(&self.lesson_on_screen()?.current().challenge.as_ref()?.task)
    }

    pub fn is_fetching_lesson(&self) -> bool {
        self.awaited_lesson.is_some()
    }

    /// Readies the session for a built-in lesson's text, and returns the lesson's id.
    pub fn expect_lesson(&mut self, id: &str, bookmark: Bookmark, keep_run: bool) -> Result<String, Problem> {
        let id = built_in(id)?;
        self.awaited_lesson = Some((id.clone(), bookmark, keep_run));
        Ok(id)
    }

    /// A lesson that was left half done goes on from the furthest beat reached.
    pub(super) fn resume_lesson(&mut self, id: &str) -> Result<(), Problem> {
        let record = self.progress.get(id);
        let beat = if record.done { 0 } else { record.beat.saturating_sub(1) as usize };
        self.fetch_lesson(id, Bookmark { beat, answers: Vec::new() }, false)
    }

    pub(super) fn fetch_lesson(&mut self, id: &str, bookmark: Bookmark, keep_run: bool) -> Result<(), Problem> {
        let id = self.expect_lesson(id, bookmark, keep_run)?;
        self.effects.push(Effect::FetchLesson(id));
        Ok(())
    }

    pub(super) fn lesson_fetched(&mut self, id: &str, text: Result<String, String>) -> Result<(), Problem> {
        let Some((id, bookmark, keep_run)) = self.awaited_lesson.take_if(|awaited| awaited.0 == id) else {
            return Ok(());
        };
        let lesson = text.map_err(Problem::new).and_then(|text| Lesson::parse(&text, CATALOG));
        let lesson = lesson.map_err(|problem| format!("the lesson {id}: {problem}"))?;
        self.start_lesson(lesson, LessonSource::BuiltIn(id), bookmark, keep_run)
    }

    pub(super) fn start_lesson(
        &mut self,
        lesson: Lesson,
        source: LessonSource,
        bookmark: Bookmark,
        keep_run: bool,
    ) -> Result<(), Problem> {
        let beat = bookmark.beat.min(lesson.beats.len() - 1);
        let scripted = lesson.scenario(beat);
        if !keep_run || scripted.protocol != self.run.scenario().protocol {
            self.show(Run::new(scripted.clone())?);
            self.set_mode(Mode::Learn)?;
        }
        let mut answers = vec![None; lesson.beats.len()];
        // The lesson may have been edited since the link was made.
        for (beat, option) in bookmark.answers {
            if let Some(question) = lesson.beats.get(beat).and_then(|beat| beat.question.as_ref()) {
                answers[beat] = (option < question.options.len()).then_some(option);
            }
        }
        self.study = Some(Study { lesson, source, beat, scripted, answers, won: None, advice: None, finished: false });
        self.note_progress(false, None);
        Ok(())
    }

    /// With `sweep`, the beat's own steps are played and not jumped over.
    pub(super) fn go_to_beat(&mut self, beat: usize, sweep: bool) -> Result<(), Problem> {
        let Some(study) = self.study.as_mut().filter(|study| beat < study.lesson.beats.len()) else { return Ok(()) };
        let scripted = study.lesson.scenario(beat);
        let run = Run::new(scripted.clone())?;
        let start = Place { line: scripted.steps.len() - study.lesson.beats[beat].steps.len(), offset: 0 };
        (study.beat, study.scripted, study.won, study.advice, study.finished) = (beat, scripted, None, None, false);
        let is_challenge = study.current().challenge.is_some();
        self.replace_run(run);
        if sweep && !is_challenge {
            self.sweep_from(start.position(self.run.replay()));
        }
        self.note_progress(false, None);
        Ok(())
    }

    pub(super) fn next_beat(&mut self) -> Result<(), Problem> {
        match &self.study {
            Some(study) if study.beat + 1 < study.lesson.beats.len() => return self.go_to_beat(study.beat + 1, true),
            Some(study) if study.current().challenge.is_none() => self.finish_lesson(),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn previous_beat(&mut self) -> Result<(), Problem> {
        self.go_to_beat(self.study.as_ref().map_or(0, |study| study.beat.saturating_sub(1)), false)
    }

    pub(super) fn answer(&mut self, option: usize) {
        if let Some(study) = &mut self.study {
            study.answers[study.beat] = Some(option);
        }
    }

    pub(super) fn finish_lesson(&mut self) {
        self.study.iter_mut().for_each(|study| study.finished = true);
        self.note_progress(true, None);
    }

    fn note_progress(&mut self, done: bool, best: Option<usize>) {
        if let Some(study) = &self.study {
            self.progress
                .note(&study.id(), Record { beat: study.beat as u64 + 1, done, best: best.map(|best| best as u64) });
            self.effects.push(Effect::SaveProgress);
        }
    }

    /// A set of fixes that holds completes its challenge only if none smaller does.
    fn win(&mut self, score: usize, complete: bool) {
        let Some(study) = &mut self.study else { return };
        (study.won, study.advice) = (Some(score), None);
        study.finished = complete && study.beat + 1 == study.lesson.beats.len();
        let done = study.finished;
        self.note_progress(done, Some(score));
    }

    /// Looks at the state on screen for a "break it" challenge that has been met.
    pub(super) fn judge_state(&mut self) {
        let Some(study) = &self.study else { return };
        if let Some(challenge @ Challenge { task: Task::Break { .. }, .. }) = &study.current().challenge
            && let Some(steps) = challenge.steps_to_break(&study.scripted, &self.run)
            && study.won.is_none_or(|won| steps < won)
        {
            self.win(steps, true);
        }
    }

    pub(super) fn consult_checker(&mut self, hint: bool) -> Result<(), Problem> {
        let Some((study, challenge)) =
            self.study.as_ref().and_then(|study| Some((study, study.current().challenge.as_ref()?)))
        else {
            return Ok(());
        };
        let fixes = self.run.scenario().fixes;
        let job = match challenge.task {
            Task::Break { .. } if Challenge::start(&study.scripted, &self.run).is_some() => {
                self.job_from_here(challenge.bounds, challenge.properties)
            }
            Task::FewestFixes { allowed, .. } if fixes.without(allowed).is_empty() => {
                Job::new(&Scenario { fixes, ..study.scripted.at_start() }, challenge.bounds, Some(challenge.properties))
            }
            _ => {
                return Err(Problem::new(
                    "This run has left the challenge's fixes, config or opening steps. Start the challenge again.",
                ));
            }
        };
        self.send(if hint { Errand::Hint } else { Errand::Judge }, job)
    }

    pub(super) fn advise(&mut self, errand: Errand, report: &Report) -> Result<(), Problem> {
        let Some((study, challenge)) =
            self.study.as_ref().and_then(|study| Some((study, study.current().challenge.as_ref()?)))
        else {
            return Ok(());
        };
        let fixes = self.run.scenario().fixes;
        let (text, offer) = match (&challenge.task, report.shortest()) {
            (Task::Break { .. }, Some((_, trace @ [next, ..]))) => {
                let text = format!("From here it takes {}. The next is `{next}`.", count(trace.len() as u64, "step"));
                (text, Some(Action::Steps(next.clone())))
            }
            (Task::Break { .. }, Some(_)) => ("It is broken already.".into(), None),
            (Task::Break { .. }, None) => {
                ("Nothing breaks from here within the bounds. Step back, or start again.".into(), None)
            }
            (Task::FewestFixes { .. }, None) => {
                self.win(fixes.len(), fixes.len() <= challenge.par());
                (format!("These fixes hold in all {} within the bounds.", count(report.states, "state")), None)
            }
            (Task::FewestFixes { .. }, Some((finding, trace))) => {
                let fails =
                    format!("Under these fixes `{}` fails in {}", finding.id, count(trace.len() as u64, "step"));
                let run = Run::new(Scenario { fixes, steps: trace.to_vec(), ..study.scripted.clone() })?;
                self.study.iter_mut().for_each(|study| study.won = None);
                if errand == Errand::Hint {
                    self.replace_run(run);
                    (format!("{fails}. That run is on the stage: which fix would stop it?"), None)
                } else {
                    (format!("Not yet. {fails}; the hint shows how."), None)
                }
            }
        };
        let moment = (self.revision, self.run.position());
        self.study.iter_mut().for_each(|study| study.advice = Some((text.clone(), offer.clone(), moment)));
        Ok(())
    }
}
