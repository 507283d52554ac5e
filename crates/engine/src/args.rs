use std::str::SplitWhitespace;

use crate::error::StepError;
use crate::spec::signature::Verb;
use crate::words;

/// The words after a step's verb, in lower case.
pub struct Args<'a> {
    verb: &'a Verb,
    rest: SplitWhitespace<'a>,
}

impl<'a> Args<'a> {
    pub(crate) fn new(verb: &'a Verb, rest: SplitWhitespace<'a>) -> Args<'a> {
        Args { verb, rest }
    }

    /// The next word, whatever it is.
    pub fn word(&mut self, what: &str) -> Result<&'a str, StepError> {
        self.rest.next().ok_or_else(|| StepError::Missing { what: what.into(), usage: self.verb.usage() })
    }

    /// The index of the next word among `names`.
    pub fn one_of(&mut self, what: &str, names: &[impl AsRef<str>]) -> Result<usize, StepError> {
        Ok(words::find(what, self.word(what)?, names)?)
    }

    /// All the words that are left, for a step with a grammar of its own.
    pub fn rest(&mut self) -> String {
        self.rest.by_ref().collect::<Vec<_>>().join(" ")
    }

    pub fn usage(&self) -> String {
        self.verb.usage()
    }

    pub(crate) fn finish(mut self) -> Result<(), StepError> {
        match self.rest.next() {
            Some(word) => Err(StepError::Extra { word: word.into(), usage: self.verb.usage() }),
            None => Ok(()),
        }
    }
}
