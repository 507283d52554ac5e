//! The lesson format, the judging of challenges, and a learner's progress. See `docs/lessons.md`.

mod challenge;
mod progress;
mod read;
#[cfg(not(target_arch = "wasm32"))]
mod verify;

pub use challenge::{Challenge, Task};
pub use progress::{Progress, Record};

use crate::engine::document::Node;
use crate::engine::{Config, Entry, Scenario, Set};

/// What a beat can spotlight beside the parts of the stage.
pub const PANELS: &[&str] = &["verdict", "reason", "fixes", "properties", "chart", "sequence"];

pub struct Lesson {
    pub protocol: Entry,
    pub title: String,
    pub summary: String,
    /// `(term, meaning)`, beside the protocol's glossary.
    pub terms: Vec<(String, String)>,
    /// Never empty.
    pub beats: Vec<Beat>,
}

pub struct Beat {
    pub line: Option<usize>,
    pub title: String,
    pub text: String,
    /// The run starts afresh here.
    pub restart: bool,
    pub config: Config,
    pub fixes: Set,
    /// Played after those of the beats before.
    pub steps: Vec<String>,
    pub spotlight: Option<&'static str>,
    pub violations: Option<Set>,
    pub facts: Option<Node>,
    pub question: Option<Question>,
    pub challenge: Option<Challenge>,
}

pub struct Question {
    pub text: String,
    pub options: Vec<Answer>,
}

pub struct Answer {
    pub text: String,
    pub correct: bool,
    pub why: String,
}

impl Lesson {
    /// The run as it stands at the end of a beat.
    pub fn scenario(&self, index: usize) -> Scenario {
        let beat = &self.beats[index];
        let first = self.beats[..=index].iter().rposition(|beat| beat.restart).unwrap_or(0);
        Scenario {
            protocol: self.protocol,
            title: Some(self.title.clone()),
            fixes: beat.fixes,
            config: beat.config,
            steps: self.beats[first..=index].iter().flat_map(|beat| beat.steps.iter().cloned()).collect(),
        }
    }

    /// The lesson's own terms, then the protocol's.
    pub fn glossary(&self) -> Vec<(&str, &str)> {
        let own = self.terms.iter().map(|(term, meaning)| (term.as_str(), meaning.as_str()));
        own.chain(self.protocol.spec.glossary.iter().copied()).collect()
    }
}
