//! The screens.

mod check;
mod compare;
mod compared_side;
mod figure;
mod hero;
mod home;
mod lessons;
mod story;
mod workbench;

pub use check::Check;
pub use compare::Compare;
pub use figure::Figure;
pub use home::Home;
pub use lessons::Lessons;
pub use story::Story;
pub use workbench::Workbench;
