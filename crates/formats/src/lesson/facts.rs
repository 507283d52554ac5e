//! Compares the facts that a beat expects with those of the state.

use faultscope_engine::words::{bracketed, printable, quoted};
use serde_json::Value;

const MOST_ITEMS_SHOWN: usize = 20;

/// Where `found` fails to hold all of `expected`: each key of a table must match, and lists are compared whole.
pub fn difference(expected: &Value, found: &Value, path: &str) -> Option<String> {
    match (expected, found) {
        (Value::Object(expected), Value::Object(found)) => expected.iter().find_map(|(key, value)| {
            let path = format!("{path}.{}", printable(key));
            match found.get(key) {
                Some(other) => difference(value, other, &path),
                None => Some(format!("{path} is not a fact")),
            }
        }),
        (Value::Array(expected), Value::Array(found)) if expected.len() == found.len() => {
            let mut pairs = expected.iter().zip(found).enumerate();
            pairs.find_map(|(index, (value, other))| difference(value, other, &format!("{path}[{index}]")))
        }
        // TOML has no null.
        (Value::String(text), Value::Null) if text == "null" => None,
        (Value::Number(number), _) if number.is_f64() && number.as_f64() == found.as_f64() => None,
        _ if expected == found => None,
        _ => Some(format!("{path}: expected {}, found {}", shown(expected), shown(found))),
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => bracketed(&items.iter().map(shown).collect::<Vec<_>>(), MOST_ITEMS_SHOWN),
        Value::Object(_) => "a table".into(),
        other => other.to_string(),
    }
}
