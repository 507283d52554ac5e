//! The built-in lessons, with the learner's progress.

use faultscope_engine::Spec;
use faultscope_formats::progress::Progress;
use faultscope_protocols::CATALOG;

#[derive(Clone, Debug, PartialEq)]
pub struct LessonLink {
    pub id: String,
    pub title: String,
    pub begun: bool,
    pub done: bool,
}

/// A protocol's lessons, to choose from.
#[derive(Clone, Debug, PartialEq)]
pub struct LessonsView {
    pub headline: String,
    pub lessons: Vec<LessonLink>,
}

pub fn lessons_of(spec: &Spec, progress: &Progress) -> Vec<LessonLink> {
    let links = spec.editorial.lessons.iter().map(|lesson| {
        let id = format!("{}/{}", spec.id, lesson.name);
        let record = progress.get(&id);
        LessonLink {
            title: lesson.title.clone(),
            begun: record.is_some(),
            done: record.is_some_and(|record| record.done),
            id,
        }
    });
    links.collect()
}

pub fn all_lessons(progress: &Progress) -> Vec<LessonLink> {
    CATALOG.0.iter().flat_map(|model| lessons_of(&model.spec, progress)).collect()
}

/// The built-in lesson that comes after this one.
pub fn following(id: &str, progress: &Progress) -> Option<LessonLink> {
    all_lessons(progress).into_iter().skip_while(|lesson| lesson.id != id).nth(1)
}

/// Of these lessons, the one in progress that was opened last; or else the first that is not done.
pub fn next_of(lessons: &[LessonLink], progress: &Progress) -> Option<LessonLink> {
    let open = || lessons.iter().filter(|lesson| !lesson.done);
    let latest = progress.by_recency().into_iter().find_map(|(id, _)| open().find(|lesson| lesson.id == id));
    latest.or(open().next()).or(lessons.first()).cloned()
}
