//! What each key does.

use faultscope_engine::Fixes;
use faultscope_formats::lesson::Task;
use faultscope_formats::link::Mode;

use crate::action::Action;
use crate::display::{Dialog, Screen};
use crate::player::Side;
use crate::session::Session;
use crate::study::Study;

/// Each key, and its effect.
pub const KEYS: &[(&str, &str)] = &[
    ("→  ←", "One step forward or back. In a lesson: the next or previous part"),
    ("PageDown  PageUp", "The same, in Present, for a clicker"),
    (".  ,", "One step forward or back, also in a lesson"),
    ("Home  End", "The start or the end of the run"),
    ("P", "Play or pause. In a lesson: replay this part"),
    ("Space", "The same. In Present: forward, and Enter presses a button"),
    ("1 to 9", "In a lesson, choose an answer. Elsewhere, switch to no fix or to a preset"),
    ("S", "Settle"),
    ("A", "List all steps"),
    ("D", "In Compare, go to the first difference"),
    ("F", "Present, full screen"),
    ("Esc", "Close a menu or a dialog, or leave Present"),
    ("?", "This list"),
];

impl Session {
    /// `key` is as a keyboard event names it.
    pub fn action_for_key(&self, key: &str) -> Option<Action> {
        let (key, presenting) = (key.to_ascii_lowercase(), self.display.present);
        let digit = key.parse::<usize>().ok().and_then(|digit| digit.checked_sub(1));
        Some(match key.as_str() {
            "?" if !self.display.figure => Action::Dialog(Some(Dialog::Keys)),
            "escape" if presenting => Action::Present(false),
            _ if self.display.screen != Screen::Run || self.mode == Mode::Learn && self.story().is_none() => {
                return None;
            }
            "f" if !self.display.figure => Action::Present(!presenting),
            _ if self.mode == Mode::Check && !self.display.figure => return self.preset(digit?),
            "arrowright" => Action::Next,
            "arrowleft" => Action::Previous,
            "pagedown" | "arrowdown" | " " if presenting => Action::Next,
            "pageup" | "arrowup" if presenting => Action::Previous,
            "." => Action::Forward,
            "," => Action::Back,
            _ if let Some(study) = self.story() => return story_key(study, &key, digit),
            "home" => Action::Seek(0),
            "end" => Action::Seek(usize::MAX),
            "p" | " " => Action::TogglePlay,
            _ if self.display.figure => return None,
            "s" | "a" if self.trace().is_some() => return None,
            "s" => Action::Steps("settle".into()),
            "a" => Action::Dialog(Some(Dialog::AllSteps)),
            "d" => Action::NextDifference,
            _ => return self.preset(digit?),
        })
    }

    fn preset(&self, index: usize) -> Option<Action> {
        let fixes = match index.checked_sub(1) {
            Some(index) => self.spec().own_fixes(&self.spec().editorial.presets.get(index)?.fixes),
            None => Fixes::EMPTY,
        };
        Some(Action::Fixes(Side::Left, fixes))
    }
}

fn story_key(study: &Study, key: &str, digit: Option<usize>) -> Option<Action> {
    let breaking = matches!(study.task(), Some(Task::Break { .. }));
    match key {
        "s" if breaking => Some(Action::Steps("settle".into())),
        "a" if breaking => Some(Action::Dialog(Some(Dialog::AllSteps))),
        "p" | " " if study.task().is_none() => Some(Action::ReplayBeat),
        _ => digit.filter(|_| study.current().question.is_some()).map(Action::Answer),
    }
}
