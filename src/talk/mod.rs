//! The editor of a talk.

mod beat_list;
mod beat_options;
mod caption;
mod editor;
mod parts;
mod question;

pub use editor::TalkEditor;
