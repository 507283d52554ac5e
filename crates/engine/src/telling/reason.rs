/// What is wrong, for a property that fails.
#[derive(Clone, Debug, PartialEq)]
pub struct Alarm {
    /// A few words, without a full stop.
    pub headline: String,
    pub text: String,
}

/// A decision, worked out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reason {
    pub title: String,
    pub rows: Vec<Row>,
    /// Sentences below the rows.
    pub notes: Vec<String>,
    /// What a fix that is off would change. A story keeps this back.
    pub with_a_fix: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Whether this line came out well, if it is one that decides.
    pub passed: Option<bool>,
}

impl Reason {
    pub fn new(title: impl Into<String>) -> Reason {
        Reason { title: title.into(), ..Reason::default() }
    }

    pub fn row(&mut self, label: &str, value: String) {
        self.rows.push(Row { label: label.into(), value, passed: None });
    }

    pub fn test(&mut self, label: &str, value: String, passed: bool) {
        self.rows.push(Row { label: label.into(), value, passed: Some(passed) });
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}
