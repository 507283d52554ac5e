//! A protocol's config, checked against its spec.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::error::SettingError;
use crate::spec::editorial::Literal;
use crate::spec::lookup::Spec;
use crate::spec::signature::{Setting, Values};
use crate::words::{self, UnknownName};

/// A value for each setting: a number, 0 or 1 for a flag, or the index of a choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    spec: Arc<Spec>,
    given: Vec<Option<u64>>,
}

impl Config {
    pub fn new(spec: &Arc<Spec>) -> Config {
        Config { spec: spec.clone(), given: vec![None; spec.settings.len()] }
    }

    /// Applies changes written in the spec.
    #[must_use]
    pub fn with(mut self, changes: &IndexMap<String, Literal>) -> Config {
        for (key, value) in changes {
            self.set(key, &value.to_string()).expect("a spec names its own settings");
        }
        self
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<(), SettingError> {
        let index = self.index(key)?;
        let Setting { key, values, .. } = &self.spec.settings[index];
        let what = format!("value of {key}");
        self.given[index] = Some(match values {
            Values::Number { min, max, .. } => whole_number(key, text, *min..=*max)?,
            Values::Flag { .. } => words::find(&what, text, &["false", "true"])? as u64,
            Values::Choice(choices) => words::find(&what, text, choices)? as u64,
        });
        Ok(())
    }

    /// Returns a setting to its default.
    pub fn unset(&mut self, key: &str) {
        if let Ok(index) = self.index(key) {
            self.given[index] = None;
        }
    }

    fn index(&self, key: &str) -> Result<usize, UnknownName> {
        words::find("config key", key, &self.spec.settings.iter().map(|setting| &setting.key).collect::<Vec<_>>())
    }

    fn default_at(&self, index: usize) -> u64 {
        match self.spec.settings[index].values {
            Values::Number { default, .. } => default,
            Values::Flag { default } => default.into(),
            Values::Choice(_) => 0,
        }
    }

    fn number_at(&self, index: usize) -> u64 {
        self.given[index].unwrap_or(self.default_at(index))
    }

    /// The number, or the index of the choice.
    pub fn number(&self, key: &str) -> u64 {
        self.number_at(self.index(key).expect("a protocol reads its own settings"))
    }

    pub fn flag(&self, key: &str) -> bool {
        self.number(key) == 1
    }

    fn entries(&self, wanted: impl Fn(usize) -> bool) -> Vec<(&Setting, Literal)> {
        let entry = |index: usize| {
            let (setting, number) = (&self.spec.settings[index], self.number_at(index));
            let value = match &setting.values {
                Values::Number { .. } => Literal::Number(number),
                Values::Flag { .. } => Literal::Flag(number == 1),
                Values::Choice(choices) => Literal::Text(choices[number as usize].clone()),
            };
            (setting, value)
        };
        (0..self.given.len()).filter(|&index| wanted(index)).map(entry).collect()
    }

    /// Every setting, with its value.
    pub fn values(&self) -> Vec<(&Setting, Literal)> {
        self.entries(|_| true)
    }

    /// The settings that were given a value.
    pub fn given(&self) -> Vec<(&Setting, Literal)> {
        self.entries(|index| self.given[index].is_some())
    }

    /// The settings whose value is not the default.
    pub fn changed(&self) -> Vec<(&Setting, Literal)> {
        self.entries(|index| self.number_at(index) != self.default_at(index))
    }

    /// Whether every value is the same, given or not.
    pub fn same_values(&self, other: &Config) -> bool {
        self.values() == other.values()
    }

    /// Every setting: `regions=1, servers=2`.
    pub fn summary(&self) -> String {
        let pairs = self.values().into_iter().map(|(setting, value)| format!("{}={value}", setting.key));
        pairs.collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn whole_number(name: &str, text: &str, range: RangeInclusive<u64>) -> Result<u64, SettingError> {
    let (min, max) = (*range.start(), *range.end());
    let number = words::decimal(text.trim()).filter(|number| range.contains(number));
    number.ok_or_else(|| SettingError::OutOfRange { name: name.into(), text: text.into(), min, max })
}
