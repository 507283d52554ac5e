use faultscope_engine::Problem;
use faultscope_formats::course::Course;

use super::action::LibraryAction;
use super::files::File;
use crate::action::Action;
use crate::kept::Kept;
use crate::session::Session;

/// Past this many bytes the oldest files give way, so that storage has room for progress and drafts.
const MOST_BYTES: usize = 2_000_000;

impl Session {
    pub(crate) fn reduce_library(&mut self, action: LibraryAction) -> Result<(), Problem> {
        match action {
            LibraryAction::Remove(text) => {
                let removed = File::new(text);
                self.library.course.take_if(|course| Some(&*course) == removed.course());
                self.library.files.list.retain(|file| file.text != removed.text);
                self.effects.push(self.library.files.keep(Kept::Library)?);
                let undo = Action::Library(LibraryAction::Restore(removed.text));
                self.say("It is off the front page. Your progress in it is kept.", Some(("Undo", undo)));
            }
            LibraryAction::Restore(text) => self.shelve(text),
        }
        Ok(())
    }

    pub(crate) fn open_course(&mut self, course: Course) -> Result<(), Problem> {
        self.shelve(course.to_toml()?);
        self.library.course = Some(course);
        self.go_home();
        Ok(())
    }

    /// Lists a lesson or a course on the front page, in place of an earlier version of it.
    pub(crate) fn shelve(&mut self, text: String) {
        let in_a_course = |course: &Course| course.lessons.iter().any(|lesson| lesson.source.text() == Some(&text));
        let is_listed =
            self.talks.files.list.iter().any(|talk| talk.text == text) || self.library.courses().any(in_a_course);
        if is_listed || !self.display.site {
            return;
        }
        let titles = |file: &File| {
            (file.lesson().map(|lesson| lesson.title.clone()), file.course().map(|course| course.title.clone()))
        };
        let (file, list, mut bytes) = (File::new(text), &mut self.library.files.list, 0);
        list.retain(|other| titles(other) != titles(&file));
        list.insert(0, file);
        list.retain(|file| {
            bytes += file.text.len();
            bytes <= MOST_BYTES
        });
        self.keep_or_complain(self.library.files.keep(Kept::Library));
    }
}
