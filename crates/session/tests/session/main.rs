//! The page's state, reducer and view models, with no browser.

mod playing;
mod support;
