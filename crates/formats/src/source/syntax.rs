//! Parses TOML or JSON as it is saved or pasted: in a code fence, with any line endings.

use faultscope_engine::Problem;
use faultscope_engine::words::{printable, quoted};
use serde_json::Value;

use super::json;
use super::nesting::{DEEPEST, too_deep_at};

const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

pub struct Syntax {
    pub value: Value,
    /// The text that was parsed, if it was TOML. Its lines are numbered as in the original.
    pub toml: Option<String>,
}

pub fn parse(text: &str) -> Result<Syntax, Problem> {
    let text = unfenced(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"));
    // JSON has no comments, but one that starts with a comment is better refused as JSON.
    let read = if text.trim_start().starts_with(['{', '/']) { parse_json } else { parse_toml };
    match read(&text) {
        // Wikis and chat tools turn spaces into no-break spaces.
        Err(_) if text.contains('\u{a0}') => read(&text.replace('\u{a0}', " ")),
        result => result,
    }
}

/// The inside of a Markdown code block, with its lines numbered as before; or any other text, whole.
/// A lesson may hold fences of its own, so the block ends at the last one.
pub fn unfenced(text: &str) -> String {
    let block = text.trim_start();
    let Some(fence) = ["```", "~~~"].into_iter().find(|fence| block.starts_with(fence)) else { return text.into() };
    let is_mark = |c| fence.contains(c);
    let opened = block.trim_start_matches(is_mark);
    let inside = opened.rfind(fence).map_or(opened, |close| opened[..close].trim_end_matches(is_mark));
    let blank_lines = "\n".repeat(text[..text.len() - block.len()].matches('\n').count());
    blank_lines + without_info(inside)
}

/// Drops what follows the opening fence on its line, unless the file itself starts there, as chat tools allow.
fn without_info(inside: &str) -> &str {
    let first_line = inside.lines().next().unwrap_or_default();
    let language = first_line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(first_line.len());
    let squeezed = |text: &str| text.replace(char::is_whitespace, "").to_ascii_lowercase();
    let starts_file = |text: &str| {
        let text = squeezed(text);
        text == "{" || ["{\"", "protocol=", "format="].iter().any(|start| text.starts_with(start))
    };
    let start = [0, language].into_iter().find(|&start| starts_file(&first_line[start..]));
    &inside[start.unwrap_or(first_line.len())..]
}

fn parse_json(text: &str) -> Result<Syntax, Problem> {
    let value = json::parse(text).map_err(|error| {
        let problem = Problem::new(format!("not valid JSON: {error}"));
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        if rest.starts_with(CURLY_QUOTES) { curly(error.line(), rest) } else { problem }
    })?;
    Ok(Syntax { value, toml: None })
}

fn parse_toml(text: &str) -> Result<Syntax, Problem> {
    if let Some(offset) = too_deep_at(text) {
        let cause = format!("not valid TOML: it is nested past the limit of {DEEPEST} brackets and parts of keys");
        return Err(Problem::new(cause).on_line(Some(line_at(text, offset))));
    }
    let value = toml::from_str(text).map_err(|error: toml::de::Error| {
        let cause = format!("not valid TOML: {}", printable(error.message()));
        let Some(span) = error.span() else { return Problem::new(cause) };
        let number = line_at(text, span.start);
        let line = text.lines().nth(number - 1).unwrap_or_default().trim();
        if has_curly_quotes_outside_text(line) {
            return curly(number, line);
        }
        Problem::new(if line.is_empty() { cause } else { format!("{cause}, in {}", quoted(line)) })
            .on_line(Some(number))
    })?;
    Ok(Syntax { value, toml: Some(text.into()) })
}

/// Curly quotes between two straight ones are only text.
fn has_curly_quotes_outside_text(line: &str) -> bool {
    let pieces: Vec<&str> = line.split('"').collect();
    pieces.iter().step_by(2).chain(pieces.last()).any(|piece| piece.contains(CURLY_QUOTES))
}

fn curly(line: usize, text: &str) -> Problem {
    Problem::new(format!("curly quotes (“ ”) must be straight ones (\"), in {}", quoted(text))).on_line(Some(line))
}

/// From 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
