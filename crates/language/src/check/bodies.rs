//! Steps, handlers, functions and properties.

use super::checker::{Callee, Checked, Checker, Frame, Progress, Reported};
use crate::diagnostic::Span;
use crate::limits;
use crate::program::declarations::{Action, Body, Choice, Function, Handler, Property};
use crate::program::op::Op;
use crate::program::types::{Field, GroupId, Type};
use crate::syntax::ast::{self, Claim, FunctionBody, Name, Statement, TypeShape};

const TINY: u32 = 16;

fn always_returns(block: &[Statement]) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Return { .. } => true,
        Statement::If { then, otherwise, .. } => always_returns(then) && always_returns(otherwise),
        _ => false,
    })
}

impl<'a> Checker<'a> {
    pub fn bodies(&mut self) {
        let file = self.file;
        let own = file.nodes.iter().enumerate().map(|(index, node)| (Some(GroupId(index)), &node.functions));
        for (group, functions) in own.chain([(None, &file.functions)]) {
            self.distinct(functions.iter().map(|function| &function.name));
            for function in functions {
                self.function(group, function);
            }
        }
        let mut candidates = 0;
        for (index, node) in file.nodes.iter().enumerate() {
            for action in &node.actions {
                let action = self.action(GroupId(index), action, &mut candidates);
                self.program.actions.extend(action);
            }
            for handler in &node.handlers {
                if handler.message.text == "restart" {
                    self.program.groups[index].on_restart = self.on_restart(GroupId(index), handler).ok();
                } else {
                    let handler = self.handler(GroupId(index), handler);
                    self.program.handlers.extend(handler);
                }
            }
        }
        for property in &file.properties {
            let property = self.property(property);
            self.program.properties.extend(property);
        }
    }

    fn enter(&mut self, group: GroupId) {
        self.frame = Frame { group: Some(group), result: Some(Type::Nothing), ..Frame::default() };
    }

    fn body(&mut self, block: &[Statement], parameters: usize, span: Span) -> Body {
        let (mut statements, mut guards) = (Vec::new(), 0);
        for statement in block {
            let refusals = self.frame.refusals;
            statements.extend(self.statement(statement));
            if self.frame.refusals > refusals {
                guards = statements.len();
            }
        }
        self.count_code(span);
        Body { statements, guards, parameters, cost: self.frame.cost, span }
    }

    fn value_body(&mut self, value: Op, span: Span) -> Body {
        self.count_code(span);
        Body { statements: vec![value], guards: 0, parameters: 0, cost: self.frame.cost, span }
    }

    fn action(&mut self, group: GroupId, action: &ast::Action, candidates: &mut usize) -> Checked<Action> {
        let span = action.name.span;
        self.enter(group);
        self.distinct(action.parameters.iter().map(|parameter| &parameter.name));
        self.at_most(
            limits::PAYLOAD_CELLS,
            "parameters",
            action.parameters.iter().map(|parameter| parameter.name.span),
        );
        let first = self.allocate(action.parameters.len().max(limits::PAYLOAD_CELLS), span)?;
        let (mut parameters, mut count) = (Vec::new(), self.group(group).most);
        for (offset, ast::Parameter { name, ty: written }) in action.parameters.iter().enumerate() {
            let (ty, range) = match written.shape {
                TypeShape::Range(low, high) if low <= high => (Type::Int, Some((low, high))),
                _ => (self.ty(written)?, None),
            };
            count = count.saturating_mul(match (&ty, range) {
                (_, Some((low, high))) => (low.abs_diff(high) as usize).saturating_add(1),
                (Type::Bool, _) => 2,
                (Type::Enum(variants), _) => variants.len(),
                (Type::Node(group), _) => self.group(*group).most,
                _ => {
                    let cure = "use a node, an enum, `bool` or a range such as `1..3`";
                    return Err(self.report(
                        written.span,
                        "the search must be able to try each value of a parameter",
                        cure,
                    ));
                }
            });
            self.bind(name, ty.clone(), first + offset, false);
            parameters.push(Choice {
                field: Field { name: name.text.clone(), ty, offset },
                range: range.unwrap_or_default(),
            });
        }
        let before = std::mem::replace(candidates, candidates.saturating_add(count));
        if before <= limits::CANDIDATES && *candidates > limits::CANDIDATES {
            self.over_limit(span, limits::CANDIDATES, "steps to try in a state", "give the parameters fewer values");
        }
        Ok(Action { group, parameters, body: self.body(&action.body, first, span) })
    }

    fn on_restart(&mut self, group: GroupId, handler: &ast::Handler) -> Checked<Body> {
        let (span, declared) = (handler.message.span, self.group(group));
        if !declared.crashes {
            let (cause, cure) =
                (format!("`{}` never crashes", declared.name), format!("add `crashes {}` at the top", declared.name));
            return Err(self.report(span, cause, cure));
        }
        if declared.on_restart.is_some() || !handler.fields.is_empty() || handler.sender.is_some() {
            return Err(self.report(
                span,
                "a node has one `on restart`, with no parameters",
                "write `on restart { ... }` once",
            ));
        }
        self.enter(group);
        Ok(self.body(&handler.body, 0, span))
    }

    pub fn find_message(&mut self, name: &Name) -> Checked<usize> {
        let known: Vec<String> = self.program.messages.iter().map(|message| message.name.clone()).collect();
        self.find("message", name, &known)
    }

    fn handler(&mut self, group: GroupId, handler: &ast::Handler) -> Checked<Handler> {
        let Name { text, span } = &handler.message;
        let message = self.find_message(&handler.message)?;
        let fields = self.program.messages[message].fields.clone();
        if !handler.fields.is_empty() && handler.fields.len() != fields.len() {
            let names: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
            let cause = format!("`{text}` has {}", faultscope_engine::words::count(names.len() as u64, "field"));
            return Err(self.report(*span, cause, format!("write `on {text}({})`", names.join(", "))));
        }
        let sender = handler.sender.as_ref().map(|name| self.sender(name, handler)).transpose()?;
        let overlaps = |other: &Handler| other.sender.is_none() || sender.is_none() || other.sender == sender;
        if self.program.handlers.iter().any(|other| (other.group, other.message) == (group, message) && overlaps(other))
        {
            return Err(self.report(
                *span,
                format!("this node already handles `{text}`"),
                "join the two, with an `if`",
            ));
        }
        self.enter(group);
        self.distinct(handler.fields.iter().chain(&handler.sender));
        let first = self.allocate(1 + limits::PAYLOAD_CELLS, *span)?;
        if let (Some(name), Some(sender)) = (&handler.sender, sender) {
            self.bind(name, Type::Node(sender), first, false);
        }
        for (name, field) in handler.fields.iter().zip(fields) {
            self.bind(name, field.ty, first + 1 + field.offset, false);
        }
        Ok(Handler { group, message, sender, body: self.body(&handler.body, first, *span) })
    }

    /// The type of the name after `from`: as written, or the one kind of node that sends the message.
    fn sender(&mut self, name: &Name, handler: &ast::Handler) -> Checked<GroupId> {
        if let Some(kind) = &handler.sender_kind {
            return self.find_group(kind);
        }
        let (nodes, message) = (&self.file.nodes, &handler.message.text);
        let sends = |index: &usize| nodes[*index].sends.iter().any(|sent| sent.text == *message);
        let (who, example) = match (0..nodes.len()).filter(sends).collect::<Vec<_>>()[..] {
            [only] => return Ok(GroupId(only)),
            [] => ("no node", 0),
            [first, ..] => ("more than one kind of node", first),
        };
        let cure = format!("say which, as in `from {}: {}`", name.text, nodes[example].name.text);
        Err(self.report(
            name.span,
            format!("{who} sends `{message}`, so the type of `{}` is not clear", name.text),
            cure,
        ))
    }

    fn property(&mut self, property: &ast::Property) -> Checked<Property> {
        self.frame = Frame { reads_only: Some("a property"), ..Frame::default() };
        let condition = self.expect(&property.condition, &Type::Bool);
        let alarm = property.alarm.as_ref().map(|alarm| self.template(alarm)).transpose()?;
        let body = self.value_body(condition?, property.condition.span);
        let ast::Property { name, claim, label, failure, .. } = property;
        let verdict = if *claim == Claim::Sometimes { "never happens" } else { "is false" };
        let failure = failure.clone().unwrap_or_else(|| format!("“{}” {verdict}", label.trim_end_matches('.')));
        Ok(Property { id: name.text.clone(), label: label.clone(), failure, claim: *claim, body, alarm })
    }

    /// Checks a function, unless a call has already made that happen.
    pub fn function(&mut self, group: Option<GroupId>, function: &'a ast::Function) -> Progress {
        let key = (group, &*function.name.text);
        if let Some(progress) = self.functions.get(&key) {
            return progress.clone();
        }
        self.functions.insert(key, Progress::Begun);
        let outer = std::mem::replace(&mut self.frame, Frame { group, deepest: self.depth, ..Frame::default() });
        let progress = self.callee(group, function).map_or(Progress::Failed, Progress::Done);
        self.frame = outer;
        self.functions.insert(key, progress.clone());
        progress
    }

    fn callee(&mut self, group: Option<GroupId>, function: &ast::Function) -> Checked<Callee> {
        let span = function.name.span;
        let mut parameters = self.fields(&function.parameters, 0)?;
        for (field, written) in parameters.iter_mut().zip(&function.parameters) {
            field.offset = self.allocate(field.ty.width(), span)?;
            self.bind(&written.name, field.ty.clone(), field.offset, false);
        }
        let (body, result) = match &function.body {
            FunctionBody::Value(value) => {
                let typed = match &function.result {
                    Some(_) => self.declared_value(&function.name, function.result.as_ref(), Some(value))?,
                    None => self.value(value, None)?,
                };
                (self.value_body(typed.op, span), typed.ty)
            }
            FunctionBody::Block(block) => {
                let result = function.result.as_ref().map_or(Ok::<_, Reported>(Type::Nothing), |ty| self.ty(ty))?;
                if result != Type::Nothing && !always_returns(block) {
                    self.report(span, "this function can end with no value", "end it with `return` and a value");
                }
                self.frame.result = Some(result.clone());
                (self.body(block, 0, span), result)
            }
        };
        let Frame { changes, refusals, deepest, calls, cost, .. } = self.frame;
        let is_tiny = matches!(function.body, FunctionBody::Value(_)) && !changes && calls == 0 && cost <= TINY;
        self.program.functions.push(Function { group, body, changes, is_tiny });
        let index = self.program.functions.len() - 1;
        Ok(Callee { index, parameters, result, changes, refuses: refusals > 0, depth: deepest - self.depth })
    }
}
