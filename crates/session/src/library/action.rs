#[derive(Clone, Debug, PartialEq)]
pub enum LibraryAction {
    /// Takes the lesson or course with this text off the front page. Its progress stays.
    Remove(String),
    /// Undoes that.
    Restore(String),
}
