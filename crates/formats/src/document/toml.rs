//! Builds the tree from `toml_parser`'s events. The `toml` crate does the same for 18 KB more of the download.

use std::borrow::Cow;

use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source};

use super::{Node, Value};
use crate::engine::{Problem, words};

/// The most brackets around a value, and the most parts in a dotted key.
const DEEPEST: usize = 16;
/// Keys are looked up one by one, so a table may not have very many.
const MOST_KEYS: usize = 1000;

type Entries = Vec<(String, Node)>;
type Read<T> = Result<T, ParseError>;

pub fn parse(text: &str) -> Result<Node, Problem> {
    // A lone CR ends a line for the editors that still write one.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let source = Source::new(&text);
    let (mut events, mut error) = (Vec::<Event>::new(), None);
    let mut validated = ValidateWhitespace::new(&mut events, source);
    parse_document(&source.lex().into_vec(), &mut RecursionGuard::new(&mut validated, DEEPEST as u32), &mut error);
    let mut reader = Reader { source, events: events.iter(), line: 1, counted: 0 };
    error.map_or_else(|| reader.document(), Err).map_err(|error| explain(&error, &text))
}

fn explain(error: &ParseError, text: &str) -> Problem {
    let mut message = format!("not valid TOML: {}", error.description());
    let name = |expected: &Expected| match expected {
        Expected::Literal("\n") => Some("a new line".to_owned()),
        Expected::Literal(literal) => Some(format!("`{literal}`")),
        Expected::Description(description) => Some((*description).to_owned()),
        _ => None,
    };
    let expected: Vec<String> = error.expected().unwrap_or_default().iter().filter_map(name).collect();
    if !expected.is_empty() {
        message += &format!(", expected {}", expected.join(" or "));
    }
    let line = error.unexpected().or(error.context()).map(|span| 1 + line_breaks(text, 0, span.start()));
    if let Some(source) = line.and_then(|line| text.lines().nth(line - 1)) {
        message += &format!(", in {}", words::quoted(source.trim()));
    }
    Problem::new(message).on_line(line)
}

fn line_breaks(text: &str, from: usize, to: usize) -> usize {
    text.as_bytes().get(from..to).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count()
}

fn refusal(cause: &'static str, at: &Event) -> ParseError {
    ParseError::new(cause).with_unexpected(at.span())
}

/// The events are those of a document that parsed, so their order needs no checking.
struct Reader<'a> {
    source: Source<'a>,
    events: std::slice::Iter<'a, Event>,
    /// The line of the offset `counted`.
    line: usize,
    counted: usize,
}

/// A dotted key.
struct Path<'a> {
    tables: Vec<String>,
    last: String,
    start: &'a Event,
    line: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<&'a Event> {
        use EventKind::{Comment, KeySep, Newline, ValueSep, Whitespace};
        let event =
            self.events.find(|event| !matches!(event.kind(), Whitespace | Comment | Newline | KeySep | ValueSep))?;
        let offset = event.span().start().max(self.counted);
        self.line += line_breaks(self.source.input(), std::mem::replace(&mut self.counted, offset), offset);
        Some(event)
    }

    fn more(&mut self, after: &Event) -> Read<&'a Event> {
        self.next().ok_or_else(|| refusal("the text ends too early", after))
    }

    fn document(&mut self) -> Read<Node> {
        let mut root = Entries::new();
        let mut table = &mut root;
        while let Some(event) = self.next() {
            if event.kind() == EventKind::SimpleKey {
                self.pair(event, table)?;
                continue;
            }
            let first = self.more(event)?;
            let path = self.path(first)?;
            let parent = path.parent(&mut root)?;
            if event.kind() == EventKind::ArrayTableOpen {
                let list = path.entry(parent, &path.last, Value::List(Vec::new()))?;
                let Value::List(items) = list else { return Err(refusal("duplicate key", first)) };
                items.push(Node { line: Some(path.line), value: Value::Table(Entries::new()) });
            }
            table = path.table(parent, &path.last)?;
        }
        Ok(Node { line: None, value: Value::Table(root) })
    }

    /// Also takes the `=` or the bracket that ends the key.
    fn path(&mut self, start: &'a Event) -> Read<Path<'a>> {
        let (mut parts, mut event, line) = (Vec::new(), start, self.line);
        while event.kind() == EventKind::SimpleKey {
            if parts.len() == DEEPEST {
                return Err(refusal("the key is nested too deeply", start));
            }
            let (mut part, mut error) = (Cow::Borrowed(""), None);
            self.source.get(event).inspect(|raw| raw.decode_key(&mut part, &mut error));
            parts.push(error.map_or(Ok(part.into_owned()), Err)?);
            event = self.more(event)?;
        }
        Ok(Path { last: parts.pop().unwrap_or_default(), tables: parts, start, line })
    }

    fn pair(&mut self, key: &'a Event, table: &mut Entries) -> Read<()> {
        let path = self.path(key)?;
        let first = self.more(key)?;
        let node = self.value(first)?;
        let parent = path.parent(table)?;
        if parent.iter().any(|entry| entry.0 == path.last) {
            return Err(refusal("duplicate key", key));
        }
        path.entry(parent, &path.last, node.value).map(drop)
    }

    fn value(&mut self, first: &'a Event) -> Read<Node> {
        let line = Some(self.line);
        let (mut items, mut entries) = (Vec::new(), Entries::new());
        let value = loop {
            if first.kind() == EventKind::Scalar {
                break self.scalar(first)?;
            }
            let event = self.more(first)?;
            match event.kind() {
                EventKind::ArrayClose => break Value::List(items),
                EventKind::InlineTableClose => break Value::Table(entries),
                EventKind::SimpleKey => self.pair(event, &mut entries)?,
                _ => items.push(self.value(event)?),
            }
        };
        Ok(Node { line, value })
    }

    fn scalar(&self, event: &Event) -> Read<Value> {
        let (mut text, mut error) = (Cow::Borrowed(""), None);
        let kind = self.source.get(event).map(|raw| raw.decode_scalar(&mut text, &mut error));
        let value = match kind {
            Some(ScalarKind::String) => Value::Text(text.into_owned()),
            Some(ScalarKind::Integer(radix)) => Value::Scalar(
                i64::from_str_radix(&text, radix.value()).map_or(text.into_owned(), |number| number.to_string()),
            ),
            _ => Value::Scalar(text.into_owned()),
        };
        error.map_or(Ok(value), Err)
    }
}

impl Path<'_> {
    /// The value of `key`, which is `fresh` if it had none.
    fn entry<'t>(&self, table: &'t mut Entries, key: &str, fresh: Value) -> Read<&'t mut Value> {
        match table.iter().position(|entry| entry.0 == key) {
            Some(index) => Ok(&mut table[index].1.value),
            None if table.len() == MOST_KEYS => Err(refusal("a table is over the limit of 1,000 keys", self.start)),
            None => Ok(&mut table.push_mut((key.to_owned(), Node { line: Some(self.line), value: fresh })).1.value),
        }
    }

    /// The table at `key`, or the last of a list of tables.
    fn table<'t>(&self, parent: &'t mut Entries, key: &str) -> Read<&'t mut Entries> {
        let value = match self.entry(parent, key, Value::Table(Entries::new()))? {
            Value::List(items) => items.last_mut().map(|item| &mut item.value),
            value => Some(value),
        };
        match value {
            Some(Value::Table(entries)) => Ok(entries),
            _ => Err(refusal("duplicate key", self.start)),
        }
    }

    fn parent<'t>(&self, table: &'t mut Entries) -> Read<&'t mut Entries> {
        self.tables.iter().try_fold(table, |table, key| self.table(table, key))
    }
}
