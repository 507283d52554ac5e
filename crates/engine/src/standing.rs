//! The four states of a property, with the words and marks that every view and export gives them.

use strum::IntoStaticStr;

use crate::replay::Replay;
use crate::set::PropertyId;
use crate::spec::signature::Property;
use crate::view::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Standing {
    Holds,
    /// With the position at which it first failed.
    Fails(usize),
    /// It does not fail now. With the position at which it first did.
    FailedEarlier(usize),
    /// It is judged only at rest, or asks nothing of this state.
    NotJudged,
}

impl Standing {
    /// At a view of this replay. What happens after that position does not count.
    pub fn of(property: PropertyId, replay: &dyn Replay, view: &dyn View) -> Standing {
        match replay.first_violation(property).filter(|&first| first <= view.position()) {
            Some(first) if view.violations().has(property) => Standing::Fails(first),
            Some(first) => Standing::FailedEarlier(first),
            None if view.unjudged().has(property) => Standing::NotJudged,
            None => Standing::Holds,
        }
    }

    pub fn mark(self) -> &'static str {
        match self {
            Standing::Holds => "✓",
            Standing::Fails(_) => "✕",
            Standing::FailedEarlier(_) => "!",
            Standing::NotJudged => "…",
        }
    }

    /// A failing property is named by its failure.
    pub fn name(self, property: &Property) -> &str {
        if let Standing::Fails(_) = self { &property.failure } else { &property.label }
    }

    /// What follows the property's id or name.
    pub fn words(self) -> String {
        match self {
            Standing::Holds => "holds".into(),
            Standing::Fails(first) => format!("fails, first at step {first}"),
            Standing::FailedEarlier(first) => format!("failed earlier, at step {first}"),
            Standing::NotJudged => "not judged yet".into(),
        }
    }

    /// The position at which it first failed.
    pub fn first_failure(self) -> Option<usize> {
        match self {
            Standing::Fails(first) | Standing::FailedEarlier(first) => Some(first),
            Standing::Holds | Standing::NotJudged => None,
        }
    }
}
