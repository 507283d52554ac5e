//! What a protocol declares about itself. Every panel and command works from this.

use super::{Reason, Set, words};

pub struct Spec {
    pub id: &'static str,
    pub name: &'static str,
    /// The bug report, as its project cites it.
    pub report: &'static str,
    /// The bug in a few words.
    pub headline: &'static str,
    /// What an operator saw.
    pub symptom: &'static str,
    /// The lesson for other designs.
    pub idea: &'static str,
    pub settings: &'static [Setting],
    pub verbs: &'static [Verb],
    /// The report's come first. A fix comes after the one that it needs.
    pub fixes: &'static [Fix],
    /// "None" is implied.
    pub presets: &'static [Preset],
    pub properties: &'static [Property],
    pub bounds: &'static [Bound],
    /// Configs and bounds worth a search, beside the defaults.
    pub scopes: &'static [Setup],
    /// The rows of the fix matrix.
    pub findings: &'static [Setup],
    /// Ready-made runs. The first is the report's, and the page opens on it.
    pub stories: &'static [Story],
    /// `(file name, title)` of each lesson in `static/lessons/<id>/`, in teaching order.
    pub lessons: &'static [(&'static str, &'static str)],
    /// `(term, meaning)`. Lessons explain these on hover and focus.
    pub glossary: &'static [(&'static str, &'static str)],
    /// The parts of the stage that a lesson can spotlight.
    pub parts: &'static [&'static str],
    /// What the model leaves out.
    pub simplified: &'static [&'static str],
    /// `(label, address)`.
    pub sources: &'static [(&'static str, &'static str)],
    pub calculator: Option<&'static Calculator>,
}

/// A config key.
pub struct Setting {
    pub key: &'static str,
    pub help: &'static str,
    pub values: Values,
}

pub enum Values {
    Number {
        min: u32,
        max: u32,
        default: u32,
    },
    Flag {
        default: bool,
    },
    /// The first is the default.
    Choice(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    User,
    Fault,
    System,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::User => "user",
            Kind::Fault => "fault",
            Kind::System => "system",
        }
    }
}

pub struct Verb {
    pub name: &'static str,
    /// Such as `REGION SERVER`.
    pub arguments: &'static str,
    pub kind: Kind,
    /// The key of the bound that caps it in a search.
    pub bound: Option<&'static str>,
    pub help: &'static str,
}

impl Verb {
    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Report,
    Upstream,
    Tempting,
    /// Proposed by this project, and never run on the real system.
    Ours,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Origin::Report => "report",
            Origin::Upstream => "upstream",
            Origin::Tempting => "tempting",
            Origin::Ours => "our proposal",
        }
    }
}

pub struct Fix {
    pub id: &'static str,
    pub label: &'static str,
    pub origin: Origin,
    pub help: &'static str,
    pub needs: Option<&'static str>,
}

pub struct Preset {
    pub label: &'static str,
    pub fixes: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    /// Only in states in which no system step is enabled.
    AtRest,
}

pub struct Property {
    pub id: &'static str,
    pub label: &'static str,
    pub when: When,
}

pub struct Bound {
    pub key: &'static str,
    pub default: u8,
}

/// Fixes, and changes to the default config and bounds.
pub struct Setup {
    pub label: &'static str,
    pub fixes: &'static [&'static str],
    pub config: &'static [(&'static str, &'static str)],
    pub bounds: &'static [(&'static str, u8)],
}

impl Setup {
    pub const fn of(label: &'static str, fixes: &'static [&'static str]) -> Setup {
        Setup { label, fixes, config: &[], bounds: &[] }
    }
}

/// What a claim rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Report,
    RealSystem,
    Source,
    Model,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Basis::Report => "from the report",
            Basis::RealSystem => "replayed on the real system",
            Basis::Source => "read from the code, not seen on a cluster",
            Basis::Model => "only in this model",
        }
    }
}

/// A ready-made run. The tests hold `breaks` and `cure` to what the engine finds.
pub struct Story {
    pub title: &'static str,
    pub note: &'static str,
    pub basis: Basis,
    pub fixes: &'static [&'static str],
    pub config: &'static [(&'static str, &'static str)],
    /// Separated by commas.
    pub steps: &'static str,
    /// The properties that fail at the end, sorted.
    pub breaks: &'static [&'static str],
    /// Fixes under which the same steps end with no violation; empty if none is suggested.
    pub cure: &'static [&'static str],
}

/// A form that works one of the protocol's rules on numbers from a real system.
pub struct Calculator {
    pub title: &'static str,
    pub intro: &'static str,
    /// `(label, placeholder)`.
    pub fields: &'static [(&'static str, &'static str)],
    /// `(label, a value for each field)`.
    pub samples: &'static [(&'static str, &'static [&'static str])],
    pub work: fn(&[String]) -> Result<Worked, String>,
}

pub struct Worked {
    pub summary: String,
    pub reasons: Vec<Reason>,
    /// A ready-made run that has the same shape, by index.
    pub story: Option<usize>,
}

impl Spec {
    pub fn fix(&self, id: &str) -> Result<usize, String> {
        words::find("fix", id, &self.fix_ids(Set::first(self.fixes.len())))
    }

    pub fn fix_set<S: AsRef<str>>(&self, ids: &[S]) -> Result<Set, String> {
        ids.iter().map(|id| self.fix(id.as_ref())).collect()
    }

    /// The set for ids written in this spec, all of which the tests check.
    pub fn own_fixes(&self, ids: &[&str]) -> Set {
        self.fix_set(ids).expect("a spec names its own fixes")
    }

    pub fn fix_ids(&self, fixes: Set) -> Vec<&'static str> {
        fixes.iter().map(|index| self.fixes[index].id).collect()
    }

    /// The ids, with a remark on each that has no effect; or `none`.
    pub fn fix_summary(&self, fixes: Set) -> String {
        let effective = self.effective(fixes);
        let name = |index: usize| match self.fixes[index] {
            Fix { id, needs: Some(needs), .. } if !effective.has(index) => format!("{id} (no effect without {needs})"),
            Fix { id, .. } => id.to_owned(),
        };
        if fixes.is_empty() { "none".into() } else { fixes.iter().map(name).collect::<Vec<_>>().join(", ") }
    }

    /// The fix that `fix` needs.
    pub fn prerequisite(&self, fix: usize) -> Option<usize> {
        self.fixes.iter().position(|other| Some(other.id) == self.fixes[fix].needs)
    }

    /// The chosen fixes, less those whose prerequisite has no effect.
    pub fn effective(&self, chosen: Set) -> Set {
        chosen.iter().fold(Set::EMPTY, |on, fix| on.with(fix, self.prerequisite(fix).is_none_or(|need| on.has(need))))
    }

    pub fn all_properties(&self) -> Set {
        Set::first(self.properties.len())
    }

    pub fn at_rest_properties(&self) -> Set {
        self.all_properties().iter().filter(|&index| self.properties[index].when == When::AtRest).collect()
    }

    pub fn property(&self, id: &str) -> Result<usize, String> {
        words::find("property", id, &self.properties.iter().map(|property| property.id).collect::<Vec<_>>())
    }

    /// Sorted, as the contract lists violations.
    pub fn property_ids(&self, properties: Set) -> Vec<&'static str> {
        let mut ids = Vec::new();
        for id in properties.iter().map(|index| self.properties[index].id) {
            ids.insert(ids.partition_point(|&other| other < id), id);
        }
        ids
    }

    /// The kind of a step's text. `settle` is the system's, and `repeat` the user's.
    pub fn kind_of(&self, step: &str) -> Kind {
        let verb = step.split(' ').next().unwrap_or_default();
        let other = if verb == "settle" { Kind::System } else { Kind::User };
        self.verbs.iter().find(|known| known.name == verb).map_or(other, |known| known.kind)
    }
}

impl PartialEq for Spec {
    fn eq(&self, other: &Spec) -> bool {
        self.id == other.id
    }
}
