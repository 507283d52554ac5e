//! What is wrong in a parsed file, and the keys that lead to it.

use std::fmt::Display;

use faultscope_engine::words::UnknownName;
use faultscope_engine::{Problem, SettingError};
use thiserror::Error;

#[derive(Clone, Debug)]
pub enum Segment {
    Key(String),
    Index(usize),
}

impl From<&str> for Segment {
    fn from(key: &str) -> Segment {
        Segment::Key(key.into())
    }
}

impl From<usize> for Segment {
    fn from(index: usize) -> Segment {
        Segment::Index(index)
    }
}

#[derive(Debug, Error)]
#[error("{problem}")]
pub struct Mistake {
    pub problem: Problem,
    /// From the innermost key outwards, as each reader that it passes through adds its own.
    pub path: Vec<Segment>,
}

impl Mistake {
    pub fn new(message: impl ToString) -> Mistake {
        Problem::new(message).into()
    }

    #[must_use]
    pub fn at(mut self, segment: impl Into<Segment>) -> Mistake {
        self.path.push(segment.into());
        self
    }
}

impl From<Problem> for Mistake {
    fn from(problem: Problem) -> Mistake {
        Mistake { problem, path: Vec::new() }
    }
}

impl From<UnknownName> for Mistake {
    fn from(cause: UnknownName) -> Mistake {
        Mistake::new(cause)
    }
}

impl From<SettingError> for Mistake {
    fn from(cause: SettingError) -> Mistake {
        Mistake::new(cause)
    }
}

impl serde::de::Error for Mistake {
    fn custom<T: Display>(message: T) -> Mistake {
        Mistake::new(message)
    }

    fn missing_field(key: &'static str) -> Mistake {
        Mistake::new(format!("the key \"{key}\" is missing"))
    }
}

pub trait At<T> {
    /// Blames the value at this key or index.
    fn at(self, segment: impl Into<Segment>) -> Result<T, Mistake>;
}

impl<T, E: Into<Mistake>> At<T> for Result<T, E> {
    fn at(self, segment: impl Into<Segment>) -> Result<T, Mistake> {
        self.map_err(|cause| cause.into().at(segment))
    }
}

/// Reads each item of a list, and blames the one that fails.
pub fn each<I: IntoIterator, T, E: Into<Mistake>, C: FromIterator<T>>(
    items: I,
    mut read: impl FnMut(I::Item) -> Result<T, E>,
) -> Result<C, Mistake> {
    items.into_iter().enumerate().map(|(index, item)| read(item).at(index)).collect()
}
