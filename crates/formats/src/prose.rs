//! The little markup of lessons and verdicts. What comes out is text, never HTML.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Span<'a> {
    Text(&'a str),
    Code(&'a str),
    Bold(&'a str),
    Link { text: &'a str, address: &'a str },
    Term { text: &'a str, meaning: &'a str },
}

/// Splits text at its markup. The first use of each term is marked, and the term is taken out of `glossary`.
pub fn spans<'a>(text: &'a str, glossary: &mut Vec<(&'a str, &'a str)>) -> Vec<Span<'a>> {
    let mut spans = Vec::new();
    let (mut plain_from, mut at) = (0, 0);
    while let Some(next) = text[at..].chars().next() {
        let starts_word = !text[..at].ends_with(is_word_part);
        match markup(&text[at..], glossary).or_else(|| starts_word.then(|| term(&text[at..], glossary)).flatten()) {
            Some((span, length)) => {
                spans.extend([Span::Text(&text[plain_from..at]), span]);
                at += length;
                plain_from = at;
            }
            None => at += next.len_utf8(),
        }
    }
    spans.push(Span::Text(&text[plain_from..]));
    spans.retain(|span| *span != Span::Text(""));
    spans
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-' || !c.is_ascii() && !"’“”…".contains(c)
}

fn markup<'a>(text: &'a str, glossary: &mut Vec<(&'a str, &'a str)>) -> Option<(Span<'a>, usize)> {
    if let Some(rest) = text.strip_prefix('`') {
        let (code, _) = rest.split_once('`')?;
        return Some((whole_term(code, glossary).unwrap_or(Span::Code(code)), code.len() + 2));
    }
    if let Some(rest) = text.strip_prefix("**") {
        return rest.split_once("**").map(|(bold, _)| (Span::Bold(bold), bold.len() + 4));
    }
    let (label, rest) = text.strip_prefix('[')?.split_once(']')?;
    let (address, _) = rest.strip_prefix('(')?.split_once(')')?;
    let on_the_web = address.starts_with("https://") || address.starts_with("http://");
    on_the_web.then_some((Span::Link { text: label, address }, label.len() + address.len() + 4))
}

fn whole_term<'a>(text: &'a str, glossary: &mut Vec<(&'a str, &'a str)>) -> Option<Span<'a>> {
    let index = glossary.iter().position(|(term, _)| *term == text)?;
    Some(Span::Term { text, meaning: glossary.remove(index).1 })
}

/// The longest term that `text` starts with, as a whole word or its plural.
fn term<'a>(text: &'a str, glossary: &mut Vec<(&'a str, &'a str)>) -> Option<(Span<'a>, usize)> {
    let length_of = |term: &str| {
        text.get(..term.len()).filter(|start| !term.is_empty() && start.eq_ignore_ascii_case(term))?;
        let length = term.len() + usize::from(text[term.len()..].starts_with('s'));
        (!text[length..].starts_with(is_word_part)).then_some(length)
    };
    let matches = glossary.iter().enumerate().filter_map(|(index, (term, _))| Some((length_of(term)?, index)));
    let (length, index) = matches.reduce(|best, other| if other.0 > best.0 { other } else { best })?;
    Some((Span::Term { text: &text[..length], meaning: glossary.remove(index).1 }, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_addresses_become_links() {
        let found = spans("[a](https://x.org) [b](javascript:alert(1)) <b>", &mut Vec::new());
        let link = Span::Link { text: "a", address: "https://x.org" };
        assert_eq!(found, [link, Span::Text(" [b](javascript:alert(1)) <b>")]);
    }

    #[test]
    fn a_term_is_marked_once_and_only_as_a_whole_word() {
        let found = spans("Walls, WALs, a WAL and `x`", &mut vec![("WAL", "a log")]);
        let term = Span::Term { text: "WALs", meaning: "a log" };
        assert_eq!(found, [Span::Text("Walls, "), term, Span::Text(", a WAL and "), Span::Code("x")]);
    }
}
