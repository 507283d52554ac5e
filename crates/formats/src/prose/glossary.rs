//! Marks the first use of each term.

use super::tree::Inline;

/// The terms that have not been used yet, each with its meaning.
pub struct Glossary<'a>(pub Vec<(&'a str, &'a str)>);

impl Glossary<'_> {
    pub fn mark_text(&mut self, text: &str, marked: &mut Vec<Inline>) {
        let mut plain_from = 0;
        for (at, _) in text.char_indices() {
            if at >= plain_from
                && !text[..at].ends_with(is_word_part)
                && let Some((index, length)) = self.longest_at(&text[at..])
            {
                marked.extend((plain_from < at).then(|| Inline::Text(text[plain_from..at].into())));
                plain_from = at + length;
                marked.push(self.take(index, &text[at..plain_from]));
            }
        }
        marked.extend((plain_from < text.len()).then(|| Inline::Text(text[plain_from..].into())));
    }

    pub fn mark_code(&mut self, code: &str) -> Inline {
        match self.0.iter().position(|&(term, _)| term == code) {
            Some(index) => self.take(index, code),
            None => Inline::Code(code.into()),
        }
    }

    /// A lesson may define a term of its protocol again. Its meaning comes first, and both are then used up.
    fn take(&mut self, index: usize, text: &str) -> Inline {
        let (term, meaning) = self.0[index];
        self.0.retain(|(other, _)| !other.eq_ignore_ascii_case(term));
        Inline::Term { text: text.into(), meaning: meaning.into() }
    }

    /// The index of the longest term that `text` starts with, as a whole word or its plural, and its length there.
    fn longest_at(&self, text: &str) -> Option<(usize, usize)> {
        let length_of = |term: &str| {
            text.get(..term.len()).filter(|start| !term.is_empty() && start.eq_ignore_ascii_case(term))?;
            let length = term.len() + usize::from(text[term.len()..].starts_with('s'));
            (!text[length..].starts_with(is_word_part)).then_some(length)
        };
        let matches = self.0.iter().enumerate().filter_map(|(index, (term, _))| Some((index, length_of(term)?)));
        matches.rev().max_by_key(|&(_, length)| length)
    }
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}
