use faultscope_engine::Fixes;
use faultscope_formats::lesson::{Panel, Question};

#[derive(Clone, Debug, PartialEq)]
pub enum TalkAction {
    /// Opens the editor on the latest talk about the model on screen, or on a new one.
    Resume,
    New,
    /// Opens the editor on the lesson with this text, or else on the one that is being taken.
    Open(Option<String>),
    Close,
    /// Deletes the talk with this text, or undoes that.
    Discard(String),
    Restore(String),
    Rename(String),

    /// Puts a beat's moment on screen.
    Select(usize),
    /// Adds a beat on the moment on screen.
    Add,
    /// Changes the beat on the moment on screen, and first adds it if there is none.
    Edit(BeatEdit),
    Move {
        from: usize,
        to: usize,
    },
    Delete(usize),
    UndoDelete,

    /// From this beat.
    Preview(usize),
    Download,
    /// With the site's address.
    CopyLink(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum BeatEdit {
    Title(String),
    Text(String),
    /// `None` is the workbench's picture.
    Parts(Option<Vec<String>>),
    Panel(Option<Panel>),
    Chart(String),
    Against(Fixes),
    /// How many of its last steps are played out. `None` is those that are new.
    Played(Option<usize>),
    Switches(Fixes),
    Question(Option<Question>),
}
