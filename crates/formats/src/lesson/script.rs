use faultscope_engine::{Model, Place, Scenario};
use indexmap::IndexMap;

use super::beat::{Beat, BeatId};

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub model: Model,
    pub title: String,
    pub summary: String,
    /// The meaning of each term, beside the protocol's glossary.
    pub terms: IndexMap<String, String>,
    /// Never empty.
    pub beats: Vec<Beat>,
}

impl Lesson {
    /// The index of the beat with this id, or else with this number.
    pub fn beat_index(&self, id: &BeatId) -> Option<usize> {
        let numbered = || id.number()?.checked_sub(1).filter(|&index| index < self.beats.len());
        self.beats.iter().position(|beat| beat.id == *id).or_else(numbered)
    }

    /// The run as it stands at the end of a beat.
    pub fn scenario(&self, index: usize) -> Scenario {
        let beat = &self.beats[index];
        Scenario {
            model: self.model.clone(),
            title: Some(self.title.clone()),
            fixes: beat.fixes,
            config: beat.config.clone(),
            steps: self.steps_through(index).cloned().collect(),
        }
    }

    /// The place in that run from which the beat's own steps are played out.
    pub fn start_of(&self, index: usize) -> Place {
        Place { line: self.steps_through(index).count() - self.beats[index].steps.len(), offset: 0 }
    }

    pub(super) fn steps_through(&self, index: usize) -> impl Iterator<Item = &String> {
        let first = self.beats[..=index].iter().rposition(|beat| beat.restart).unwrap_or(0);
        self.beats[first..=index].iter().flat_map(Beat::all_steps)
    }

    /// Each term and its meaning: the lesson's own, then the protocol's.
    pub fn glossary(&self) -> Vec<(&str, &str)> {
        let terms = self.terms.iter().chain(&self.model.spec.editorial.glossary);
        terms.map(|(term, meaning)| (term.as_str(), meaning.as_str())).collect()
    }
}
