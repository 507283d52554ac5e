//! The page's state, reducer and view models, with no browser.

mod courses;
mod playing;
mod support;
mod talks;
