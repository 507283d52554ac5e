//! Finds a link in what mail, chat tools, Markdown and HTML put round it.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::packing::END;

/// How `#/` looks once a mail filter has put the link inside one of its own.
const ESCAPED_START: &str = "%23%2F";

pub fn holds_link(text: &str) -> bool {
    text.contains("#/") || text.contains(ESCAPED_START)
}

/// What follows the `#` of the link in `text`, up to its end. It is empty if there is none.
pub fn fragment(text: &str) -> String {
    if !text.contains("#/") && text.contains(ESCAPED_START) {
        return fragment(&percent_decode_str(text).decode_utf8_lossy());
    }
    let text = text.replace("&amp;", "&").replace("&#38;", "&").replace('\\', "");
    whole(&text).unwrap_or_else(|| open_ended(&text).into())
}

/// A link with its closing mark. Mail breaks a long one across lines, and may quote each line.
fn whole(text: &str) -> Option<String> {
    let joined = text.lines().map(|line| line.trim_start_matches(['>', ' ', '\t']).trim_end()).join("");
    let squeezed = joined.replace(char::is_whitespace, "");
    let between_marks = |text: &str| {
        let link = &text[..text.find(END)? + END.len()];
        Some(link[link.rfind("#/").or(link.find('#'))? + 1..].to_owned())
    };
    // We write no space in a link. One that has no `+` in its place was typed by hand, and its spaces are meant.
    let tight = between_marks(&squeezed)?;
    let typed = !tight.contains('+') && !tight.contains("&z=");
    Some(between_marks(&joined).filter(|_| typed).unwrap_or(tight))
}

fn open_ended(text: &str) -> &str {
    let Some(start) = text.rfind("#/").or(text.find('#')) else { return "" };
    let ends_link = |c: char| c.is_whitespace() || "<>()[]\"'`|*“”’".contains(c);
    let link = text[start + 1..].split(ends_link).next().unwrap_or_default();
    link.trim_end_matches(['.', ',', '!', ';', ':', '?'])
}
