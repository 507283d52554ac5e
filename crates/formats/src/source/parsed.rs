use faultscope_engine::Problem;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::lenient::Lenient;
use super::mistake::{At, Mistake, Segment};
use super::syntax::{self, Syntax, line_at};
use crate::text::require_within_limit;
use crate::version::Format;

/// A file that has been parsed, and not yet read as a scenario, a lesson or anything else.
pub struct Source {
    syntax: Syntax,
    /// The text of the model file that it names.
    pub(crate) model_file: Option<String>,
}

impl Source {
    /// Text that starts with `{` is JSON; any other is TOML.
    pub fn parse(text: &str) -> Result<Source, Problem> {
        require_within_limit(text.len())?;
        Ok(Source { syntax: syntax::parse(text)?, model_file: None })
    }

    /// The path of the model file that it names, relative to itself.
    pub fn model_path(&self) -> Option<&str> {
        let model = self.get("model")?.as_str()?.trim();
        let ending = model.rsplit_once('.')?.1.to_ascii_lowercase();
        // The others are those of a trace.
        (!model.contains('\n') && ["fault", "json", "txt", "out", "log"].contains(&&*ending)).then_some(model)
    }

    /// Supplies the text of the file at [`model_path`](Source::model_path).
    #[must_use]
    pub fn with_model(self, text: &str) -> Source {
        Source { model_file: Some(text.into()), ..self }
    }

    pub fn is_lesson(&self) -> bool {
        self.get("beat").or(self.get("beats")).is_some()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.syntax.value.as_object().is_some_and(|table| table.is_empty())
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        let (_, value) = self.syntax.value.as_object()?.iter().find(|(typed, _)| same_key(typed, key))?;
        (!value.is_null()).then_some(value)
    }

    pub(crate) fn format(&self) -> Result<Format, Problem> {
        let number = self.get("format").map(|value| u64::deserialize(Lenient::new("format", value))).transpose();
        let format = number.and_then(|number| Format::numbered(number).map_err(Mistake::new));
        format.at("format").map_err(|mistake| self.locate(mistake))
    }

    /// Deserializes the file and hands it to `interpret`. A newer format is refused before any of its keys.
    pub(crate) fn read<'a, F: Deserialize<'a>, T>(
        &'a self,
        interpret: impl FnOnce(F) -> Result<T, Mistake>,
    ) -> Result<T, Problem> {
        self.format()?;
        let file = F::deserialize(Lenient::new("the file", &self.syntax.value));
        file.and_then(interpret).map_err(|mistake| self.locate(mistake))
    }

    /// The line of each item of a list at the top of the file. JSON gives none.
    pub(crate) fn item_lines(&self, key: &str) -> Vec<usize> {
        let Some((text, root)) = self.spans() else { return Vec::new() };
        let items = child(root.get_ref(), &key.into()).and_then(|list| list.get_ref().as_array());
        items.into_iter().flatten().map(|item| line_at(text, item.span().start)).collect()
    }

    fn locate(&self, Mistake { problem, path }: Mistake) -> Problem {
        let line = self.spans().and_then(|(text, root)| {
            let walk = path.iter().rev().scan(&root, |parent, segment| {
                *parent = child(parent.get_ref(), segment)?;
                Some(parent.span().start)
            });
            walk.last().map(|offset| line_at(text, offset))
        });
        match &path[..] {
            [.., Segment::Index(index), Segment::Key(key)] if key == "beat" => {
                problem.within(&format!("beat {}", index + 1)).on_line(line)
            }
            _ => problem.on_line(line),
        }
    }

    fn spans(&self) -> Option<(&str, Spanned<DeValue<'_>>)> {
        let text = self.syntax.toml.as_deref()?;
        let root = DeTable::parse(text).ok()?;
        Some((text, Spanned::new(root.span(), DeValue::Table(root.into_inner()))))
    }
}

fn same_key(typed: &str, key: &str) -> bool {
    typed.trim().eq_ignore_ascii_case(key.trim())
}

fn child<'a, 'i>(parent: &'a DeValue<'i>, segment: &Segment) -> Option<&'a Spanned<DeValue<'i>>> {
    match segment {
        Segment::Index(index) => parent.as_array()?.get(*index),
        Segment::Key(key) => {
            let entry = parent.as_table()?.iter().rfind(|(typed, _)| same_key(typed.get_ref(), key));
            entry.map(|(_, value)| value)
        }
    }
}
