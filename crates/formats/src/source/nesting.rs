//! A limit on how deeply TOML nests. The `toml` crate limits brackets and dotted keys apart, and the two together can
//! still overflow the stack.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

pub const DEEPEST: usize = 40;

/// The offset at which brackets and the parts of dotted keys, counted together, pass the limit.
pub fn too_deep_at(text: &str) -> Option<usize> {
    // The depth just inside each bracket that is open.
    let mut brackets: Vec<usize> = Vec::new();
    let mut depth = 0;
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                depth += 1;
                brackets.push(depth);
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = brackets.pop().map_or(0, |inside| inside - 1);
            }
            TokenKind::Comma => depth = brackets.last().copied().unwrap_or(0),
            TokenKind::Newline if brackets.is_empty() => depth = 0,
            _ => {}
        }
        if depth > DEEPEST {
            return Some(token.span().start());
        }
    }
    None
}
