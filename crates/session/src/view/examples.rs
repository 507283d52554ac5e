//! The ways into a model of one's own: the examples, and the user's drafts.

use faultscope_engine::words::count;
use faultscope_formats::progress::Progress;
use faultscope_language::{Example, examples};

use super::lessons::LessonLink;
use crate::drafts::{Draft, heading};
use crate::examples::progress_key;
use crate::session::Session;

#[derive(Clone, Debug, PartialEq)]
pub struct ExampleView {
    pub example: &'static Example,
    pub lesson: LessonLink,
}

impl ExampleView {
    pub fn of(example: &'static Example, progress: &Progress) -> ExampleView {
        ExampleView { example, lesson: LessonLink::new(progress_key(example), example.title, progress) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DraftView {
    pub name: String,
    /// Its title and its length.
    pub detail: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModelsView {
    pub examples: Vec<ExampleView>,
    pub drafts: Vec<DraftView>,
}

impl ModelsView {
    pub fn of(session: &Session) -> ModelsView {
        let draft = |Draft { text, .. }: &Draft| {
            let ((id, title), lines) = (heading(text), count(text.lines().count() as u64, "line"));
            let detail = if title.is_empty() { lines } else { format!("{title}, {lines}") };
            DraftView { name: format!("{id}.fault"), detail, text: text.clone() }
        };
        ModelsView {
            examples: examples().iter().map(|example| ExampleView::of(example, &session.learning.progress)).collect(),
            drafts: session.editor.drafts.all().iter().map(draft).collect(),
        }
    }
}
