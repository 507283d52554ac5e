use std::fmt;

/// Bad input: where it is and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The line of the text, from 1, where that is known.
    pub line: Option<usize>,
    /// The step to blame, from 0.
    pub step: Option<usize>,
    pub message: String,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Problem {
        Problem { line: None, step: None, message: message.into() }
    }

    pub fn in_step(number: usize, text: &str, cause: &str) -> Problem {
        let message = format!("step {number} (counting from 0), {}: {cause}", super::words::quoted(text));
        Problem { line: None, step: Some(number), message }
    }

    #[must_use]
    pub fn on_line(mut self, line: Option<usize>) -> Problem {
        self.line = self.line.or(line);
        self
    }

    /// Names the key, beat or file that holds the problem.
    #[must_use]
    pub fn within(mut self, place: &str) -> Problem {
        self.message = format!("{place}: {}", self.message);
        self
    }
}

impl From<String> for Problem {
    fn from(message: String) -> Problem {
        Problem::new(message)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
