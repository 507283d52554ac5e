//! The parser's place in the tokens, and how it gets past an error. The grammar is in the files beside this one.

use super::ast::{Name, Number};
use super::token::{Kind, Token, tokens};
use crate::diagnostic::{Mistake, Span};
use crate::limits;

pub type Parsed<T> = Result<T, Mistake>;

/// Words that start a statement or a value, and so cannot name one.
pub const RESERVED: [&str; 14] =
    ["if", "else", "let", "for", "in", "require", "say", "send", "return", "none", "true", "false", "self", "others"];

pub struct Parser<'a> {
    pub source: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    /// Where the last expression ended.
    pub expression_end: Option<usize>,
    pub mistakes: Vec<Mistake>,
    pub variants: Vec<Name>,
    pub sends: Vec<Name>,
    /// A correct line of the kind being read, which an error offers as its cure.
    pub pattern: &'static str,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, part: Span) -> Parser<'a> {
        let tokens = tokens(source, part);
        Parser {
            source,
            tokens,
            next: 0,
            depth: 0,
            expression_end: None,
            mistakes: vec![],
            variants: vec![],
            sends: vec![],
            pattern: "",
        }
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    pub fn last_span(&self) -> Span {
        self.tokens[self.next.saturating_sub(1)].span
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    pub fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    pub fn at_on_this_line(&self, text: &str) -> bool {
        self.at(text) && !self.peek().starts_line
    }

    pub fn at_line_end(&self) -> bool {
        self.peek().starts_line || self.at(";") || self.at("}")
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.next += usize::from(found);
        found
    }

    /// Reads what `keyword` introduces, if it comes next.
    pub fn after<T>(&mut self, keyword: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.eat(keyword).then(|| read(self)).transpose()
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, what: &str) -> Mistake {
        let Token { kind, text, span, starts_line } = self.peek();
        let follows_value = self.expression_end == Some(self.last_span().end);
        let cure = match text {
            "=" if follows_value => "to compare, write `==`".to_owned(),
            "and" | "&" if follows_value => "write `&&`".to_owned(),
            "or" | "|" if follows_value => "write `||`".to_owned(),
            "“" | "”" | "'" | "‘" | "’" => "put text between straight double quotes: \"like this\"".to_owned(),
            _ => format!("write it like `{}`", self.pattern),
        };
        match kind {
            Kind::Invalid if text.starts_with('"') => {
                Mistake::new(span, "this text has no closing quote", "end it with `\"` on the same line")
            }
            _ if starts_line && self.next > 0 => {
                Mistake::new(self.last_span(), format!("expected {what} after this"), cure)
            }
            Kind::Text => Mistake::new(span, format!("expected {what}, found text"), cure),
            _ => {
                let found: String = text.chars().take(limits::NAME_LENGTH).flat_map(char::escape_debug).collect();
                Mistake::new(span, format!("expected {what}, found `{found}`"), cure)
            }
        }
    }

    /// Any word, reserved or not.
    pub fn word(&mut self) -> Parsed<Name> {
        let Token { kind, text, span, .. } = self.peek();
        if kind != Kind::Word {
            return Err(self.expected("a name"));
        }
        self.advance();
        if text.len() > limits::NAME_LENGTH {
            let cause = format!("this name passes the limit of {} characters", limits::NAME_LENGTH);
            return Err(Mistake::new(span, cause, "shorten it"));
        }
        Ok(Name { text: text.to_owned(), span })
    }

    pub fn name(&mut self) -> Parsed<Name> {
        let Token { text, span, starts_line, .. } = self.peek();
        if !RESERVED.contains(&text) {
            self.word()
        } else if starts_line {
            Err(self.expected("a name"))
        } else {
            Err(Mistake::new(span, format!("`{text}` is a word of the language"), "choose another name"))
        }
    }

    pub fn number(&mut self) -> Parsed<Number> {
        let start = self.peek().span;
        let negative = self.eat("-");
        if self.peek().kind != Kind::Number {
            return Err(self.expected("a whole number"));
        }
        let digits = self.advance();
        let span = start.to(digits.span);
        let too_large = |_| Mistake::new(span, "this number is too large", "an int is within 2,147,483,647 of zero");
        let value: i32 = digits.text.parse().map_err(too_large)?;
        Ok(Number { value: if negative { -value } else { value }, span })
    }

    /// Items with commas between them, up to and including `close`.
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.at(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// A list in round brackets, which may be left out when it is empty.
    pub fn bracketed<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        Ok(self.after("(", |parser| parser.list(")", item))?.unwrap_or_default())
    }

    /// One name or more.
    pub fn names(&mut self, separator: &str) -> Parsed<Vec<Name>> {
        let mut names = vec![self.name()?];
        while self.eat(separator) {
            names.push(self.name()?);
        }
        Ok(names)
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == limits::NESTING {
            return Err(too_deep(self.peek().span));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads one declaration or statement. On an error, notes it and moves to the start of the next.
    pub fn line(&mut self, read: impl FnOnce(&mut Self) -> Parsed<()>) {
        let start = self.next;
        let ended =
            |parser: &Self| if parser.at_line_end() { Ok(()) } else { Err(parser.expected("the end of the line")) };
        if let Err(mistake) = read(self).and_then(|()| ended(self)) {
            self.mistakes.push(mistake);
            self.skip_line(start);
        }
        if self.mistakes.len() >= limits::ERRORS_SOUGHT {
            self.next = self.tokens.len() - 1;
        }
        while self.eat(";") {}
    }

    /// Skips the rest of what began at the token `start`, with any braces that it opened.
    fn skip_line(&mut self, start: usize) {
        let step = |open: usize, token: &Token| match token.text {
            "{" => open + 1,
            "}" => open.saturating_sub(1),
            _ => open,
        };
        self.next = self.next.max(start + 1).min(self.tokens.len() - 1);
        let mut open = self.tokens[start..self.next].iter().fold(0, step);
        while self.peek().kind != Kind::End && (open > 0 || !self.at_line_end() || self.continues_line()) {
            open = step(open, &self.advance());
        }
    }

    fn continues_line(&self) -> bool {
        ["&&", "||", "else", ")", "]"].contains(&self.peek().text)
    }

    /// Reads lines between braces. A line that starts with one of `outer` shows that the closing brace is missing.
    pub fn braces(&mut self, outer: &[&[&str]], mut read: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.expect("{")?;
        let open = self.last_span();
        while !self.eat("}") {
            let (token, second) = (self.peek(), self.ahead(1));
            let declares = matches!(second.kind, Kind::Word | Kind::Text) && !second.starts_line;
            if token.kind == Kind::End || declares && outer.iter().any(|words| words.contains(&token.text)) {
                let cure = match token.kind {
                    Kind::End => "add `}` at its end".to_owned(),
                    _ => format!(
                        "add `}}` before line {}, since `{}` cannot be inside it",
                        token.span.line(self.source),
                        token.text
                    ),
                };
                self.mistakes.push(Mistake::new(open, "this `{` is never closed", cure));
                break;
            }
            self.line(&mut read);
        }
        Ok(())
    }
}

pub fn too_deep(span: Span) -> Mistake {
    let cause = format!("this passes the limit of {} levels of nesting", limits::NESTING);
    Mistake::new(span, cause, "name a part of it with `let` or `fn`")
}
