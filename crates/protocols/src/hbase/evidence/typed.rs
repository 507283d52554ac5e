//! One region's numbers as a person types them: `barriers [2, 5, 6], entry 7, pushed 4`.

use std::sync::LazyLock;

use faultscope_engine::words::{decimal, quoted};
use regex_lite::Regex;

use crate::evidence::finding::Quote;
use crate::evidence::line::Line;

/// Nobody types more, and a log is spared the patterns.
const MOST_LINES: u64 = 100;
const LONGEST_LINE: usize = 4000;

static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    let barriers = r"(?:\bbarriers?[\s:=`]*\[|^[\s`]*\[)(?<list>[\d,\s]+)\]|\bbarriers[\s:=]+(?<bare>\d[\d,\s]*)";
    let entry = r"\b(?:entry|seq(?:uence)?)[\s_-]*(?:id)?[\s:=`]+(?<entry>\d+)\b";
    let pushed = r"\bpushed[\s_-]*(?:seq)?[\s_-]*(?:id)?[\s:=`]+(?<pushed>\d+)\b";
    Regex::new(&format!("(?i){barriers}|{entry}|{pushed}")).expect("the pattern is valid")
});

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumbersError {
    #[error("Barriers: give at least one, as in barriers=[2, 5, 6]")]
    NoBarriers,
    #[error("{field}: give a number")]
    Blank { field: String },
    #[error("{field}: {} is not a whole number from 0 to {}", quoted(.text), u64::MAX)]
    NotANumber { field: String, text: String },
}

#[derive(Default)]
pub struct Typed {
    pub barriers: Vec<u64>,
    /// The entry that a reader is stuck on.
    pub entry: Option<u64>,
    pub pushed: Option<u64>,
    pub quotes: Vec<Quote>,
    /// Some number stood in a sentence, where it may mean something else.
    pub among_prose: bool,
    /// Some barriers were given after others, so it is not known whose the other numbers are.
    pub several_lists: bool,
}

impl Typed {
    /// `barriers` is a bare list, or a whole log line.
    pub fn from_fields(barriers: &str, entry: &str, pushed: &str) -> Result<Typed, NumbersError> {
        let text = barriers.to_ascii_lowercase();
        let list = text.rsplit_once("barriers").map_or(&*text, |(_, rest)| rest.trim_start_matches(['=', ':', ' ']));
        let list = list.split_once('[').map_or(list, |(_, rest)| rest.split(']').next().unwrap_or_default());
        let item = |(number, word)| read_id(&format!("Barriers, item {number}"), word);
        let barriers: Vec<u64> = (1..).zip(items(list)).map(item).collect::<Result<_, _>>()?;
        if barriers.is_empty() {
            return Err(NumbersError::NoBarriers);
        }
        let entry = Some(read_id("Entry id", entry)?);
        let pushed = (!pushed.trim().is_empty()).then(|| read_id("Pushed id", pushed)).transpose()?;
        Ok(Typed { barriers, entry, pushed, ..Typed::default() })
    }

    pub fn read(&mut self, line: &Line) {
        if line.place.line > MOST_LINES || line.body.len() > LONGEST_LINE || !FIELD.is_match(line.body) {
            return;
        }
        let among_prose = FIELD.replace_all(line.body, "").contains(char::is_alphabetic);
        // `[4739] main/121/vshard.rebalancer` is no list of barriers.
        if among_prose && (!line.stamp.is_empty() || line.packed.starts_with('[')) {
            return;
        }
        for field in FIELD.captures_iter(line.body) {
            if let Some(list) = field.name("list").or(field.name("bare")) {
                let barriers: Vec<u64> = items(list.as_str()).map(decimal).collect::<Option<_>>().unwrap_or_default();
                if !self.barriers.is_empty() && barriers != self.barriers {
                    self.several_lists = true;
                    return;
                }
                self.barriers = barriers;
            }
            if !self.several_lists {
                self.entry = field.name("entry").and_then(|id| decimal(id.as_str())).or(self.entry);
                self.pushed = field.name("pushed").and_then(|id| decimal(id.as_str())).or(self.pushed);
            }
        }
        self.among_prose |= among_prose;
        if !self.several_lists {
            self.quotes.push(line.quote());
        }
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn read_id(field: &str, text: &str) -> Result<u64, NumbersError> {
    match text.trim() {
        "" => Err(NumbersError::Blank { field: field.to_owned() }),
        text => decimal(text).ok_or_else(|| NumbersError::NotANumber { field: field.into(), text: text.into() }),
    }
}
