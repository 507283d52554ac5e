//! The grammar of what a step does.

use super::ast::{Arithmetic, Block, Shape, Statement};
use super::parser::{Parsed, Parser};
use crate::diagnostic::Mistake;

pub const DECLARATIONS: [&str; 15] = [
    "model",
    "config",
    "bound",
    "fix",
    "preset",
    "network",
    "crashes",
    "type",
    "record",
    "message",
    "node",
    "always",
    "at-rest",
    "sometimes",
    "run",
];
pub const MEMBERS: [&str; 7] = ["var", "durable", "user", "fault", "step", "on", "fn"];

impl Parser<'_> {
    pub fn block(&mut self) -> Parsed<Block> {
        let mut block = Vec::new();
        self.nested(|parser| {
            parser
                .braces(&[&DECLARATIONS, &MEMBERS], |parser| parser.statement().map(|statement| block.push(statement)))
        })?;
        Ok(block)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let span = self.peek().span;
        if self.begins("let", "let next = issued + 1") {
            let (name, ty) = (self.name()?, self.after(":", Self::ty)?);
            self.expect("=")?;
            Ok(Statement::Let { name, ty, value: self.expression()? })
        } else if self.begins("require", "require holder == none else \"{holder} has the lease\"") {
            Ok(Statement::Require { condition: self.expression()?, reason: self.after("else", Self::template)? })
        } else if self.begins("say", "say \"{holder} has the lease.\"") {
            Ok(Statement::Say(self.template()?))
        } else if self.begins("send", "send Grant(issued) to client") {
            let (message, arguments) = (self.name()?, self.bracketed(Self::expression)?);
            self.sends.push(message.clone());
            self.expect("to")?;
            Ok(Statement::Send { message, arguments, to: self.expression()? })
        } else if self.begins("if", "if ready { ... } else { ... }") {
            self.branches()
        } else if self.begins("for", "for client in Client { ... }") {
            Ok(Statement::For { binder: self.binder()?, body: self.block()? })
        } else if self.begins("return", "return true") {
            Ok(Statement::Return { span, value: (!self.at_line_end()).then(|| self.expression()).transpose()? })
        } else {
            self.assignment_or_call()
        }
    }

    /// Takes `keyword` if it is next. `pattern` is then the cure for an error in the line.
    pub fn begins(&mut self, keyword: &str, pattern: &'static str) -> bool {
        self.pattern = pattern;
        self.eat(keyword)
    }

    fn branches(&mut self) -> Parsed<Statement> {
        let (condition, then) = (self.expression()?, self.block()?);
        let otherwise = self.after("else", |parser| {
            if parser.eat("if") { Ok(vec![parser.nested(Self::branches)?]) } else { parser.block() }
        })?;
        Ok(Statement::If { condition, then, otherwise: otherwise.unwrap_or_default() })
    }

    fn assignment_or_call(&mut self) -> Parsed<Statement> {
        self.pattern = "phase = waiting";
        let target = self.expression()?;
        let operator = match self.peek().text {
            "=" => None,
            "+=" => Some(Arithmetic::Add),
            "-=" => Some(Arithmetic::Subtract),
            _ if matches!(target.shape, Shape::Call { .. }) => return Ok(Statement::Call(target)),
            _ => {
                let cure =
                    "a statement is an assignment, a call, `let`, `require`, `say`, `send`, `if`, `for` or `return`";
                return Err(Mistake::new(target.span, "this is not a statement", cure));
            }
        };
        self.advance();
        Ok(Statement::Assign { target, operator, value: self.expression()? })
    }
}
