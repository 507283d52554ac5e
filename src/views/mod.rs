//! The screens.

mod check;
mod compare;
mod compared_side;
mod compared_trace;
mod diagnose;
mod editor;
mod figure;
mod hero;
mod home;
mod lessons;
mod story;
mod workbench;

pub use check::Check;
pub use compare::Compare;
pub use diagnose::Diagnose;
pub use editor::Editor;
pub use figure::Figure;
pub use home::Home;
pub use lessons::Lessons;
pub use story::Story;
pub use workbench::Workbench;
