use faultscope_engine::{Problem, Run};
use faultscope_formats::lesson::Lesson;
use faultscope_formats::link::{Bookmark, LessonSource, Link, Mode};
use faultscope_formats::talk::Talk;

use super::action::TalkAction;
use super::state::Draft;
use crate::action::{Action, Effect};
use crate::kept::Kept;
use crate::library::files::File;
use crate::session::Session;

impl Session {
    pub(crate) fn reduce_talk(&mut self, action: TalkAction) -> Result<(), Problem> {
        match action {
            TalkAction::Resume => match self.latest_talk() {
                Some(text) => self.open_talk(Lesson::parse(text)?, Some(text.into()), None)?,
                None => self.new_talk(),
            },
            TalkAction::New => self.new_talk(),
            TalkAction::Open(Some(text)) => self.open_talk(Lesson::parse(&text)?, Some(text), Some(0))?,
            TalkAction::Open(None) => self.edit_lesson()?,
            TalkAction::Close => self.talks.draft = None,
            TalkAction::Discard(text) => {
                self.talks.draft.take_if(|draft| draft.stored.as_ref() == Some(&text));
                self.say("The talk is deleted.", Some(("Undo", Action::Talk(TalkAction::Restore(text.clone())))));
                self.store_talk(Some(&text), None);
            }
            TalkAction::Restore(text) => self.store_talk(None, Some(text)),
            TalkAction::Rename(title) => self.change_talk(|_, draft| draft.talk.title = title)?,

            TalkAction::Select(index) => self.select_beat(index)?,
            TalkAction::Add => self.change_talk(|session, draft| {
                draft.selected = session.beat_here(draft).or(draft.selected);
                draft.insert(draft.next_place(), session.blank_slide(draft));
            })?,
            TalkAction::Edit(edit) => self.change_talk(|session, draft| {
                let index = session.beat_here(draft).unwrap_or_else(|| {
                    let place = draft.next_place();
                    draft.insert(place, session.blank_slide(draft));
                    place
                });
                draft.selected = Some(index);
                edit.apply(&mut draft.talk.slides[index], session.other_fixes());
            })?,
            TalkAction::Move { from, to } => self.change_talk(|_, draft| {
                if from < draft.talk.slides.len() {
                    let slide = draft.talk.slides.remove(from);
                    draft.insert(to, slide);
                }
            })?,
            TalkAction::Delete(index) => {
                self.say(
                    format!("Beat {} is deleted.", index + 1),
                    Some(("Undo", Action::Talk(TalkAction::UndoDelete))),
                );
                self.change_talk(|_, draft| {
                    if index < draft.talk.slides.len() {
                        draft.deleted = Some((index, draft.talk.slides.remove(index)));
                        draft.selected = index.checked_sub(1);
                    }
                })?;
            }
            TalkAction::UndoDelete => self.change_talk(|_, draft| {
                if let Some((index, slide)) = draft.deleted.take() {
                    draft.insert(index, slide);
                }
            })?,

            TalkAction::Preview(from) => self.preview_talk(from)?,
            TalkAction::Download => {
                let (_, text) = self.talk_as_lesson()?;
                let name = format!("faultscope-{}-talk.toml", self.spec().id);
                self.effects.push(Effect::Download { name, mime: "application/toml", text });
            }
            TalkAction::CopyLink(site) => {
                let (lesson, text) = self.talk_as_lesson()?;
                let own = Some((LessonSource::Text(text), Bookmark::default()));
                let link = Link { mode: Mode::Learn, lesson: own, ..Link::of(lesson.scenario(0)) };
                self.effects.push(Effect::Copy(site + &link.to_fragment()?));
            }
        }
        Ok(())
    }

    /// The text of the talk about the model on screen that was last changed.
    pub(crate) fn latest_talk(&self) -> Option<&str> {
        let is_about = |file: &&File| file.lesson().is_some_and(|talk| talk.model == self.run().scenario().model);
        self.talks.files.list.iter().find(is_about).map(|file| file.text.as_str())
    }

    fn new_talk(&mut self) {
        let title = self.run().scenario().title.clone().unwrap_or_else(|| self.spec().name.clone());
        self.enter_editor(Draft::new(Talk::new(&self.run().scenario().model, title), None));
    }

    fn enter_editor(&mut self, draft: Draft) {
        self.player.stop();
        self.present(false);
        (self.talks.draft, self.learning.study, self.mode) = (Some(draft), None, Mode::Play);
        self.effects.push(Effect::Navigate);
    }

    /// With no `beat`, the run on screen stays.
    fn open_talk(&mut self, lesson: Lesson, text: Option<String>, beat: Option<usize>) -> Result<(), Problem> {
        let stored = text.filter(|text| self.talks.files.list.iter().any(|file| file.text == *text));
        let mut draft = Draft::new(Talk::of(&lesson), stored);
        if let Some(beat) = beat {
            self.show(Run::new(draft.talk.scenario(beat))?);
        }
        draft.selected = Some(beat.unwrap_or(lesson.beats.len() - 1));
        self.enter_editor(draft);
        Ok(())
    }

    /// From a preview, it goes back to the talk as it was typed.
    fn edit_lesson(&mut self) -> Result<(), Problem> {
        let Some(study) = &self.learning.study else { return Ok(()) };
        let beat = study.beat;
        match self.talks.draft.clone().filter(|_| self.is_previewing()) {
            Some(draft) => {
                self.enter_editor(draft);
                self.select_beat(beat)
            }
            None => self.open_talk(study.lesson.clone(), study.source.text().cloned(), Some(beat)),
        }
    }

    /// If the run on screen passes through the beat's moment, its future stays. So does that of a later beat.
    fn select_beat(&mut self, index: usize) -> Result<(), Problem> {
        let Some(draft) = self.talks.draft.as_mut().filter(|draft| index < draft.talk.slides.len()) else {
            return Ok(());
        };
        draft.selected = Some(index);
        let wanted = Run::new(draft.talk.scenario(index))?;
        let mut longer: Vec<_> = (index..draft.talk.slides.len()).map(|later| draft.talk.scenario(later)).collect();
        longer.extend(self.shelf.previous.as_ref().map(|previous| previous.run.scenario().clone()));
        longer.push(self.run().scenario().clone());
        longer.retain(|run| run.model == wanted.scenario().model && run.config.same_values(&wanted.scenario().config));
        longer.sort_by_key(|run| run.steps.len());
        let passing = longer.into_iter().rev().find_map(|mut scenario| {
            scenario.fixes = wanted.scenario().fixes;
            let mut run = Run::new(scenario).ok()?;
            run.seek(wanted.length());
            (run.steps_so_far() == wanted.scenario().steps).then_some(run)
        });
        match passing {
            Some(run) if run.scenario().steps == self.run().scenario().steps => {
                self.player.change(|own| own.set_fixes(run.scenario().fixes))?;
                self.player.seek(run.position());
            }
            other => self.show(other.unwrap_or(wanted)),
        }
        Ok(())
    }

    /// A change after which the talk could not be saved is refused.
    fn change_talk(&mut self, change: impl FnOnce(&Session, &mut Draft)) -> Result<(), Problem> {
        self.player.stop();
        let Some(mut draft) = self.draft().cloned() else { return Ok(()) };
        change(self, &mut draft);
        let text = draft.talk.lesson().ok().map(|lesson| lesson.to_toml()).transpose();
        let text = text.map_err(|problem| problem.within("The talk is unchanged"))?;
        let old = std::mem::replace(&mut draft.stored, text.clone());
        self.talks.draft = Some(draft);
        self.store_talk(old.as_deref(), text);
        Ok(())
    }

    fn store_talk(&mut self, old: Option<&str>, new: Option<String>) {
        let list = &mut self.talks.files.list;
        list.retain(|file| Some(file.text.as_str()) != old);
        list.splice(..0, new.map(File::new));
        self.keep_or_complain(self.talks.files.keep(Kept::Talk));
    }

    fn talk_as_lesson(&self) -> Result<(Lesson, String), Problem> {
        let draft = self.draft().ok_or_else(|| Problem::new("No talk is open."))?;
        let text = draft.talk.lesson()?.to_toml()?;
        Ok((Lesson::parse(&text)?, text))
    }

    fn preview_talk(&mut self, from: usize) -> Result<(), Problem> {
        self.change_talk(|_, _| ())?;
        let (lesson, text) = self.talk_as_lesson()?;
        let beat = lesson.beats.get(from).map(|beat| beat.id.clone());
        self.start_lesson(lesson, LessonSource::Text(text), Bookmark { beat, ..Bookmark::default() }, false)?;
        self.mode = Mode::Learn;
        self.keep_comparison();
        self.replay_beat();
        Ok(())
    }
}
