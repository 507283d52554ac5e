//! A protocol's config and search bounds, checked against its spec.

use super::spec::{Setting, Values};
use super::{Spec, words};

const MOST_SETTINGS: usize = 6;
pub const MOST_BOUNDS: usize = 7;

/// A value for each setting: a number, 0 or 1 for a flag, or the index of a choice.
#[derive(Clone, Copy, PartialEq)]
pub struct Config {
    spec: &'static Spec,
    given: [Option<u32>; MOST_SETTINGS],
}

impl Config {
    pub fn new(spec: &'static Spec) -> Config {
        Config { spec, given: [None; MOST_SETTINGS] }
    }

    /// Applies pairs written in the spec, all of which the tests check.
    #[must_use]
    pub fn with(mut self, pairs: &[(&str, &str)]) -> Config {
        for (key, value) in pairs {
            self.set(key, value).expect("a spec names its own settings");
        }
        self
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let index = self.index(key)?;
        let Setting { key, values, .. } = &self.spec.settings[index];
        let value = match *values {
            Values::Number { min, max, .. } => whole_number(key, text, min, max)?,
            Values::Flag { .. } => words::find(&format!("value of {key}"), text, &["false", "true"])? as u32,
            Values::Choice(choices) => words::find(&format!("value of {key}"), text, choices)? as u32,
        };
        self.given[index] = Some(value);
        Ok(())
    }

    /// Returns a setting to its default.
    pub fn unset(&mut self, key: &str) {
        if let Ok(index) = self.index(key) {
            self.given[index] = None;
        }
    }

    fn index(&self, key: &str) -> Result<usize, String> {
        words::find("config key", key, &self.spec.settings.iter().map(|setting| setting.key).collect::<Vec<_>>())
    }

    fn value(&self, index: usize) -> u32 {
        self.given[index].unwrap_or(match self.spec.settings[index].values {
            Values::Number { default, .. } => default,
            Values::Flag { default } => default.into(),
            Values::Choice(_) => 0,
        })
    }

    /// The number, or the index of the choice.
    pub fn number(&self, key: &str) -> usize {
        self.value(self.index(key).expect("a protocol reads its own settings")) as usize
    }

    pub fn flag(&self, key: &str) -> bool {
        self.number(key) == 1
    }

    /// The value of the setting at `index`, as `set` reads it.
    pub fn text(&self, index: usize) -> String {
        let value = self.value(index);
        match self.spec.settings[index].values {
            Values::Number { .. } => value.to_string(),
            Values::Flag { .. } => (value == 1).to_string(),
            Values::Choice(choices) => choices[value as usize].to_owned(),
        }
    }

    /// The settings that were given a value, with its text.
    pub fn given(&self) -> Vec<(&'static Setting, String)> {
        let settings = self.spec.settings.iter().enumerate();
        settings.filter(|(index, _)| self.given[*index].is_some()).map(|(index, s)| (s, self.text(index))).collect()
    }

    /// Whether every value is the same, given or not.
    pub fn same_values(&self, other: &Config) -> bool {
        self.spec == other.spec && (0..self.spec.settings.len()).all(|index| self.value(index) == other.value(index))
    }

    /// Every setting: `regions=1, servers=2`.
    pub fn summary(&self) -> String {
        let pairs = self.spec.settings.iter().enumerate().map(|(index, s)| format!("{}={}", s.key, self.text(index)));
        pairs.collect::<Vec<_>>().join(", ")
    }
}

/// How often a search may take the steps of each bounded verb.
#[derive(Clone, Copy, PartialEq)]
pub struct Bounds {
    spec: &'static Spec,
    pub caps: [u8; MOST_BOUNDS],
}

impl Bounds {
    pub fn new(spec: &'static Spec) -> Bounds {
        Bounds { spec, caps: std::array::from_fn(|index| spec.bounds.get(index).map_or(0, |bound| bound.default)) }
    }

    /// Applies pairs written in the spec, all of which the tests check.
    #[must_use]
    pub fn with(mut self, pairs: &[(&str, u8)]) -> Bounds {
        for &(key, cap) in pairs {
            self.caps[self.index(key).expect("a spec names its own bounds")] = cap;
        }
        self
    }

    pub fn index(&self, key: &str) -> Result<usize, String> {
        words::find("bound", key, &self.spec.bounds.iter().map(|bound| bound.key).collect::<Vec<_>>())
    }

    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let index = self.index(key)?;
        let name = format!("the bound {}", self.spec.bounds[index].key);
        self.caps[index] = whole_number(&name, text, 0, u8::MAX.into())? as u8;
        Ok(())
    }

    pub fn pairs(&self) -> Vec<(&'static str, u8)> {
        self.spec.bounds.iter().zip(self.caps).map(|(bound, cap)| (bound.key, cap)).collect()
    }

    /// Every bound: `puts=2, flushes=1`.
    pub fn summary(&self) -> String {
        self.pairs().iter().map(|(key, cap)| format!("{key}={cap}")).collect::<Vec<_>>().join(", ")
    }
}

fn whole_number(name: &str, text: &str, min: u32, max: u32) -> Result<u32, String> {
    let number = words::decimal(text.trim()).filter(|number| (min.into()..=max.into()).contains(number));
    let refusal = || format!("{name} takes a whole number from {min} to {max}, not {}", words::quoted(text));
    number.map(|number| number as u32).ok_or_else(refusal)
}
