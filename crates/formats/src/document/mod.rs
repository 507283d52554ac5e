//! Reads TOML or JSON into one tree, and takes values out of it with errors that name the place.

mod toml;

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{FORMAT, MAX_TEXT, Problem, words};

#[derive(Clone, Debug)]
pub struct Node {
    /// From 1. Only TOML gives lines.
    pub line: Option<usize>,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    /// A number, boolean or date, as text.
    Scalar(String),
    Text(String),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

/// Text that starts with `{` is JSON; any other is TOML.
pub fn parse(text: &str) -> Result<Node, Problem> {
    if text.len() > MAX_TEXT {
        return Err(too_long());
    }
    let text = unfenced(text.trim_start_matches('\u{feff}'));
    // JSON has no comments, but one that starts with a comment is better refused as JSON.
    let read = if text.trim_start().starts_with(['{', '/']) { parse_json } else { toml::parse };
    // Wikis and chat tools turn spaces into no-break spaces.
    read(text)
        .or_else(|problem| if text.contains('\u{a0}') { read(&text.replace('\u{a0}', " ")) } else { Err(problem) })
}

/// The inside of a Markdown code block, with its lines numbered as before; or any other text, whole.
fn unfenced(text: &str) -> &str {
    let block = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    block.map_or(text, |block| block.trim_start_matches(|c: char| c.is_ascii_alphabetic()))
}

pub fn too_long() -> Problem {
    Problem::new("the text is over the limit of 1 MB")
}

/// The text of a file: UTF-8, or UTF-16 with a byte order mark, as some Windows tools save it.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
            .map_err(|_| Problem::new("the file is not valid UTF-16; save it as UTF-8"))
    };
    match bytes {
        _ if bytes.len() > MAX_TEXT => Err(too_long()),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Problem::new("the file is not UTF-8 text; save it as UTF-8").on_line(Some(line))
        }),
    }
}

pub fn parse_json(text: &str) -> Result<Node, Problem> {
    serde_json::from_str(text).map_err(|error| Problem::new(format!("not valid JSON: {error}")))
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(ValueVisitor).map(|value| Node { line: None, value })
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Scalar(flag.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Scalar(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Scalar(number.to_string()))
    }

    // Every number that we read is whole, and printing any other would add float formatting to the download.
    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        let whole = number as i64;
        Ok(Value::Scalar(if whole as f64 == number { whole.to_string() } else { "a fraction or a huge number".into() }))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Value::Table)
    }
}

impl Node {
    pub fn problem(&self, message: String) -> Problem {
        Problem::new(message).on_line(self.line)
    }

    fn mismatch(&self, name: &str, wanted: &str) -> Problem {
        let found = match &self.value {
            Value::Null => "null".into(),
            Value::Scalar(text) => words::quoted(text).replace('"', ""),
            Value::Text(text) => format!("the text {}", words::quoted(text)),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        };
        self.problem(format!("{name} must be {wanted}, not {found}"))
    }

    pub fn text(&self, name: &str) -> Result<&str, Problem> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.mismatch(name, "text in quotes")),
        }
    }

    /// A number, boolean or text, as text.
    pub fn scalar(&self, name: &str) -> Result<&str, Problem> {
        match &self.value {
            Value::Text(text) | Value::Scalar(text) => Ok(text),
            _ => Err(self.mismatch(name, "a single value")),
        }
    }

    pub fn number(&self, name: &str) -> Result<u64, Problem> {
        let number = self.scalar(name).ok().and_then(|text| words::decimal(text.trim()));
        number.ok_or_else(|| self.mismatch(name, "a whole number"))
    }

    pub fn flag(&self, name: &str) -> Result<bool, Problem> {
        self.scalar(name).ok().and_then(|text| text.parse().ok()).ok_or_else(|| self.mismatch(name, "true or false"))
    }

    pub fn list(&self, name: &str) -> Result<&[Node], Problem> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(self.mismatch(name, "a list in square brackets")),
        }
    }

    pub fn entries(&self, name: &str) -> Result<&[(String, Node)], Problem> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.mismatch(name, "a table of keys and values")),
        }
    }

    /// The value of a key of a table. A null counts as absent.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Table(entries) = &self.value else { return None };
        let (_, node) = entries.iter().find(|(other, _)| other.trim().eq_ignore_ascii_case(key))?;
        (!matches!(node.value, Value::Null)).then_some(node)
    }

    pub fn required(&self, key: &str) -> Result<&Node, Problem> {
        self.get(key).ok_or_else(|| self.problem(format!("the key \"{key}\" is missing")))
    }

    pub fn optional_text(&self, key: &str) -> Result<Option<String>, Problem> {
        self.get(key).map(|node| node.text(key).map(str::to_owned)).transpose()
    }

    pub fn optional_list(&self, key: &str) -> Result<&[Node], Problem> {
        self.get(key).map_or(Ok(&[]), |node| node.list(key))
    }

    /// Refuses a table with a key that is not `known`, or that stands twice.
    pub fn only_keys(&self, name: &str, known: &[&str]) -> Result<(), Problem> {
        let mut seen = vec![false; known.len()];
        for (key, node) in self.entries(name)? {
            let index = words::find(&format!("{name} key"), key, known).map_err(|cause| node.problem(cause))?;
            if std::mem::replace(&mut seen[index], true) {
                return Err(node.problem(format!("the key \"{}\" is given twice", known[index])));
            }
        }
        Ok(())
    }

    /// Hands each key of a table of single values, and its value, to `set`.
    pub fn each_setting(
        &self,
        name: &str,
        known: &[&str],
        set: &mut dyn FnMut(&str, &str) -> Result<(), String>,
    ) -> Result<(), Problem> {
        self.only_keys(name, known)?;
        for (key, node) in self.entries(name)? {
            set(key, node.scalar(key.trim())?).map_err(|cause| node.problem(cause))?;
        }
        Ok(())
    }

    /// Refuses a `format` that this program cannot read. A missing one is 1.
    pub fn check_format(&self) -> Result<(), Problem> {
        let Some(node) = self.get("format") else { return Ok(()) };
        check_format(node.number("format")?).map_err(|cause| node.problem(cause))
    }

    /// Where `actual` fails to hold all of `self`: each key of a table must match, and lists are compared whole.
    pub fn difference(&self, actual: &Node, path: &str) -> Option<String> {
        match (&self.value, &actual.value) {
            (Value::Table(expected), Value::Table(found)) => expected.iter().find_map(|(key, node)| {
                let path = format!("{path}.{key}");
                match found.iter().find(|(other, _)| other == key) {
                    Some((_, other)) => node.difference(other, &path),
                    None => Some(format!("{path} is not a fact")),
                }
            }),
            (Value::List(expected), Value::List(found)) if expected.len() == found.len() => {
                let mut pairs = expected.iter().zip(found).enumerate();
                pairs.find_map(|(index, (node, other))| node.difference(other, &format!("{path}[{index}]")))
            }
            (Value::Null, Value::Null) => None,
            // TOML has no null.
            (Value::Text(text), Value::Null) if text == "null" => None,
            (Value::Scalar(a), Value::Scalar(b)) | (Value::Text(a), Value::Text(b)) if a == b => None,
            _ => Some(format!("{path}: expected {self}, found {actual}")),
        }
    }
}

pub fn check_format(format: u64) -> Result<(), String> {
    match format {
        0 => Err("there is no format 0; the first is 1".into()),
        1..=FORMAT => Ok(()),
        _ => Err(format!("format {format} is newer than this Faultscope, which reads format {FORMAT}; upgrade it")),
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Value::Null => f.write_str("null"),
            Value::Scalar(text) => f.write_str(text),
            Value::Text(text) => f.write_str(&words::quoted(text)),
            Value::List(items) => f.write_str(&words::bracketed(items, 20)),
            Value::Table(_) => f.write_str("a table"),
        }
    }
}

/// Text in quotes, valid in both JSON and TOML.
pub fn string_literal(text: &str) -> String {
    serde_json::to_string(text).expect("text serialises").replace('\u{7f}', "\\u007f")
}
