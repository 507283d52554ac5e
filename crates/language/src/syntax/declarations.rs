//! The grammar of a file and of a node.

use faultscope_engine::Kind as StepKind;

use super::ast::{
    Action, Allowance, Bound, Claim, Config, Crashes, File, Fix, Function, FunctionBody, Handler, Header, Message,
    Name, Network, Node, Preset, Property, Run, TypeDeclaration, Variable,
};
use super::parser::{Parsed, Parser};
use super::statements::{DECLARATIONS, MEMBERS};
use super::token::Kind;
use crate::diagnostic::Mistake;
use crate::spelling::nearest_or_all;

const FUNCTION: &str = "fn double(n: int): int { return 2 * n }";

impl Parser<'_> {
    pub fn file(&mut self) -> File {
        let mut file = File::default();
        while self.peek().kind != Kind::End {
            self.line(|parser| parser.declaration(&mut file));
        }
        file.variants = std::mem::take(&mut self.variants);
        file
    }

    fn declaration(&mut self, file: &mut File) -> Parsed<()> {
        let span = self.peek().span;
        if self.begins("model", "model lease-lock \"A late write outlives its lease\"") {
            file.headers.push(Header {
                id: self.model_id()?,
                title: self.text()?.text,
                summary: self.optional_text()?,
            });
        } else if self.begins("config", "config clients: 2..4 = 2") {
            let (name, (), ty, ()) = (self.name()?, self.expect(":")?, self.ty()?, self.expect("=")?);
            file.configs.push(Config { name, ty, default: self.expression()?, help: self.optional_text()? });
        } else if self.begins("bound", "bound acquires = 3") {
            let name = self.word()?;
            self.expect("=")?;
            file.bounds.push(Bound { name, default: self.number()? });
        } else if self.begins("fix", "fix recheck tempting \"Check the lease just before writing\"") {
            let (name, tempting) = (self.name()?, self.eat("tempting"));
            file.fixes.push(Fix { name, tempting, needs: self.after("needs", Self::name)?, label: self.text()?.text });
        } else if self.begins("preset", "preset \"Both\" with recheck, fencing") {
            let label = self.text()?;
            self.expect("with")?;
            file.presets.push(Preset { label, fixes: self.names(",")? });
        } else if self.begins("network", "network unordered, lossy uses drops, duplicating uses copies") {
            file.networks.push(self.network()?);
        } else if self.begins("crashes", "crashes Client, Store uses crashes") {
            file.crashes.push(Crashes { span, nodes: self.names(",")?, allowance: self.allowance()? });
        } else if self.begins("type", "type Phase = idle | waiting") {
            let name = self.name()?;
            self.expect("=")?;
            file.types.push(TypeDeclaration::Alias(name, self.ty()?));
        } else if self.begins("record", "record Entry(term: int, value: int)") {
            file.types.push(TypeDeclaration::Record(self.name()?, self.parameters()?));
        } else if self.begins("message", "message Grant(token: int)") {
            file.messages.push(Message { name: self.name()?, fields: self.parameters()? });
        } else if self.begins("node", "node Client[clients] { ... }") {
            file.nodes.push(self.node()?);
        } else if self.begins("fn", FUNCTION) {
            file.functions.push(self.function()?);
        } else if self.begins("run", "run \"A late write\" [\"acquire client1\", \"settle\"]") {
            let (title, fixes) = (self.text()?, self.after("with", |parser| parser.names(","))?.unwrap_or_default());
            self.expect("[")?;
            file.runs.push(Run { title, fixes, steps: self.list("]", Self::text)? });
        } else {
            file.properties.push(self.property()?);
        }
        Ok(())
    }

    /// Unlike a name, an id may have a digit after a hyphen or at its start: `2pc`, `vshard-576`.
    fn model_id(&mut self) -> Parsed<Name> {
        let is_part = |parser: &Self| matches!(parser.peek().kind, Kind::Word | Kind::Number) || parser.at("-");
        if !is_part(self) || self.at("-") {
            return Err(self.expected("a name"));
        }
        let mut span = self.advance().span;
        while is_part(self) && self.peek().span.start == span.end {
            span = span.to(self.advance().span);
        }
        Ok(Name { text: self.source[span.range()].to_ascii_lowercase(), span })
    }

    fn allowance(&mut self) -> Parsed<Allowance> {
        Ok(Allowance { bound: self.after("uses", Self::word)? })
    }

    fn network(&mut self) -> Parsed<Network> {
        let mut network = Network { span: self.last_span(), ordered: false, lossy: None, duplicating: None };
        loop {
            if self.eat("lossy") {
                network.lossy = Some(self.allowance()?);
            } else if self.eat("duplicating") {
                network.duplicating = Some(self.allowance()?);
            } else if self.at("ordered") || self.at("unordered") {
                network.ordered = self.advance().text == "ordered";
            } else {
                return Err(self.expected("`unordered`, `ordered`, `lossy` or `duplicating`"));
            }
            if !self.eat(",") && self.at_line_end() {
                return Ok(network);
            }
        }
    }

    fn property(&mut self) -> Parsed<Property> {
        let claim = match self.peek().text {
            "always" => Claim::Always,
            "at-rest" => Claim::AtRest,
            "sometimes" => Claim::Sometimes,
            "}" => return Err(Mistake::new(self.peek().span, "this `}` closes nothing", "remove it")),
            word if word != "fn" && MEMBERS.contains(&word) => {
                let cure = "move it between the braces of a `node`";
                return Err(Mistake::new(self.peek().span, format!("`{word}` is outside any node"), cure));
            }
            _ => return Err(self.misplaced("a declaration", &[&DECLARATIONS[..], &["fn"]].concat())),
        };
        self.advance();
        self.pattern = "always in-order \"No write is late\": sorted(Store.writes)";
        let (name, label, failure) = (self.word()?, self.text()?.text, self.optional_text()?);
        self.expect(":")?;
        Ok(Property {
            name,
            claim,
            label,
            failure,
            condition: self.expression()?,
            alarm: self.after("else", Self::template)?,
        })
    }

    fn misplaced(&self, what: &str, keywords: &[&str]) -> Mistake {
        let token = self.peek();
        Mistake::new(token.span, format!("expected {what}"), nearest_or_all(token.text, keywords))
    }

    fn node(&mut self) -> Parsed<Node> {
        let mut node = Node { name: self.name()?, count: self.after("[", Self::expression)?, ..Node::default() };
        if node.count.is_some() {
            self.expect("]")?;
        }
        self.sends.clear();
        self.braces(&[&DECLARATIONS], |parser| parser.member(&mut node))?;
        node.sends = std::mem::take(&mut self.sends);
        Ok(node)
    }

    fn member(&mut self, node: &mut Node) -> Parsed<()> {
        if self.at("var") || self.at("durable") {
            let durable = self.begins("durable", "var holder: Client? = none");
            self.expect("var")?;
            let (name, ty) = (self.name()?, self.after(":", Self::ty)?);
            node.variables.push(Variable { name, durable, ty, initial: self.after("=", Self::expression)? });
        } else if self.begins("on", "on Grant(token) from lock { ... }") {
            let (message, fields) = (self.name()?, self.bracketed(Self::name)?);
            let sender = self.after("from", Self::name)?;
            let sender_kind = if sender.is_some() { self.after(":", Self::name)? } else { None };
            node.handlers.push(Handler { message, fields, sender, sender_kind, body: self.block()? });
        } else if self.begins("fn", FUNCTION) {
            node.functions.push(self.function()?);
        } else {
            let kind = match self.peek().text {
                "user" => StepKind::User,
                "fault" => StepKind::Fault,
                "step" => StepKind::System,
                _ => return Err(self.misplaced("a variable, a step or a handler", &MEMBERS)),
            };
            self.advance();
            self.pattern = "user acquire uses acquires { ... }";
            let (name, parameters, bound) = (self.word()?, self.parameters()?, self.allowance()?.bound);
            node.actions.push(Action { name, kind, parameters, bound, body: self.block()? });
        }
        Ok(())
    }

    fn function(&mut self) -> Parsed<Function> {
        let (name, parameters, result) = (self.name()?, self.parameters()?, self.after(":", Self::ty)?);
        let body =
            if self.eat("=") { FunctionBody::Value(self.expression()?) } else { FunctionBody::Block(self.block()?) };
        Ok(Function { name, parameters, result, body })
    }
}
