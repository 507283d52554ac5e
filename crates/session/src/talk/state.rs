use faultscope_formats::talk::{Slide, Talk};

use crate::library::files::Files;

#[derive(Default)]
pub struct Talks {
    /// Every talk that has a beat, as its lesson file.
    pub files: Files,
    /// Present while the editor is open.
    pub draft: Option<Draft>,
}

#[derive(Clone)]
pub struct Draft {
    pub talk: Talk,
    /// The beat that was last shown or added. A new one goes after it.
    pub selected: Option<usize>,
    /// Its text among the stored files.
    pub stored: Option<String>,
    /// The beat that was last deleted, and where it stood.
    pub deleted: Option<(usize, Slide)>,
}

impl Draft {
    pub fn new(talk: Talk, stored: Option<String>) -> Draft {
        Draft { selected: None, deleted: None, talk, stored }
    }

    pub fn insert(&mut self, index: usize, slide: Slide) {
        let index = index.min(self.talk.slides.len());
        self.talk.slides.insert(index, slide);
        self.selected = Some(index);
    }

    /// Where a new beat goes.
    pub fn next_place(&self) -> usize {
        self.selected.map_or(self.talk.slides.len(), |selected| selected + 1)
    }
}
