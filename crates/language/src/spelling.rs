//! Small helpers for text that comes from a model.

const MOST_LISTED: usize = 16;

/// The known name that `typed` is likely a slip for.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed: String = typed.chars().take(crate::limits::NAME_LENGTH).collect::<String>().to_ascii_lowercase();
    let allowed = typed.len().div_ceil(3);
    let near = known.iter().filter(|name| name.len().abs_diff(typed.len()) <= allowed);
    let distances = near.map(|name| (strsim::osa_distance(&typed, &name.to_ascii_lowercase()), *name));
    distances.min().filter(|&(distance, _)| distance <= allowed && distance < typed.len()).map(|(_, name)| name)
}

pub fn nearest_or_all(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "declare it first".to_owned(),
        None => {
            let names: Vec<String> = known.iter().take(MOST_LISTED).map(|name| format!("`{name}`")).collect();
            format!("write one of {}{}", names.join(", "), if known.len() > MOST_LISTED { ", …" } else { "" })
        }
    }
}

pub fn shortened(mut text: String, bytes: usize) -> String {
    if text.len() > bytes {
        text.truncate(text.floor_char_boundary(bytes));
        text.push('…');
    }
    text
}
