//! The words and signs of the language. A keyword is a `Word` like any name, and only its place makes it special.

use logos::Logos;

use crate::diagnostic::Span;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f\u{a0}\u{feff}]+")]
#[logos(skip(r"(#|//)[^\n]*", allow_greedy = true))]
pub enum Kind {
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*(-[A-Za-z][A-Za-z0-9_]*)*")]
    Word,
    #[regex(r"[0-9]+")]
    Number,
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    Text,
    #[regex(r"[-+*/%<>=!?:;,.|(){}\[\]]|[-+<>=!]=|&&|\|\||\.\.")]
    Sign,
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
    pub starts_line: bool,
}

/// The tokens of a part of the source, and then `End`.
pub fn tokens(source: &str, part: Span) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut end = part.start;
    for (kind, range) in Kind::lexer(&source[part.range()]).spanned() {
        let span = Span { start: part.start + range.start, end: part.start + range.end };
        let starts_line = tokens.is_empty() || source[end..span.start].contains('\n');
        tokens.push(Token { kind: kind.unwrap_or(Kind::Invalid), text: &source[span.range()], span, starts_line });
        end = span.end;
    }
    tokens.push(Token { kind: Kind::End, text: "", span: Span { start: end, end }, starts_line: true });
    tokens
}
