//! Statements, and the places that they may change.

use super::checker::{Checked, Checker, Plurality, Reported, Typed};
use crate::diagnostic::Span;
use crate::program::op::{self, Fold, Op};
use crate::program::types::{GroupId, ListKind, Type};
use crate::syntax::ast::{self, Arithmetic, Expr, Name, Shape, Statement};

impl Checker<'_> {
    pub fn statement(&mut self, statement: &Statement) -> Checked<Op> {
        match statement {
            Statement::Let { name, ty, value } => {
                let typed = self.declared_value(name, ty.as_ref(), Some(value));
                let Typed { op, ty } = self.declared(name, typed).ok_or(Reported)?;
                let (slot, store) = self.spill(op, &ty, name.span)?;
                self.bind(name, ty, slot, true);
                Ok(store)
            }
            Statement::Assign { target, operator, value } => self.assignment(target, *operator, value),
            Statement::Require { condition, reason } => {
                self.frame.refusals += 1;
                self.effect(condition.span)?;
                let checked = self.expect(condition, &Type::Bool);
                let reason = reason.as_ref().map(|reason| self.template(reason)).transpose()?;
                Ok(Op::Require { condition: Box::new(checked?), reason, span: condition.span })
            }
            Statement::Say(template) => self.template(template).map(Op::Say),
            Statement::Send { message, arguments, to } => self.send(message, arguments, to),
            Statement::If { condition, then, otherwise } => {
                let (span, checked) = (condition.span, self.expect(condition, &Type::Bool));
                let (then, otherwise) = (self.block(then, span), self.block(otherwise, span));
                Ok(Op::Decide { condition: Box::new(checked?), span }.choose(then?, otherwise?))
            }
            Statement::For { binder, body } => self.for_loop(binder, body),
            Statement::Return { span, value } => {
                self.effect(*span)?;
                match (self.frame.result.clone().unwrap_or(Type::Nothing), value) {
                    (Type::Nothing, None) => Ok(Op::Return(Box::new(Op::NOTHING))),
                    (Type::Nothing, Some(value)) => Err(self.report(
                        value.span,
                        "nothing takes this value",
                        "only a function with a type has one: `fn total(): int`",
                    )),
                    (_, None) => {
                        Err(self.report(*span, "this function returns a value", "write the value after `return`"))
                    }
                    (ty, Some(value)) => Ok(Op::Return(Box::new(self.expect(value, &ty)?))),
                }
            }
            Statement::Call(call) => Ok(self.value(call, None)?.op),
        }
    }

    pub fn block(&mut self, block: &[Statement], span: Span) -> Checked<Op> {
        self.nested(span, 1, |checker| {
            let checked: Vec<Checked<Op>> =
                checker.scoped(|checker| block.iter().map(|statement| checker.statement(statement)).collect());
            checked.into_iter().collect::<Checked<_>>().map(Op::Sequence)
        })
    }

    pub fn template(&mut self, template: &ast::Template) -> Checked<op::Template> {
        let piece = |checker: &mut Self, piece: &ast::Piece| match piece {
            ast::Piece::Text(text) => Ok(op::Piece::Text(text.clone())),
            ast::Piece::Value(value) => {
                let Typed { op, ty } = checker.value(value, None)?;
                // Writing a cell out costs far more than copying it.
                checker.charge(8 * ty.width());
                Ok(op::Piece::Value(op, ty))
            }
        };
        self.reading_only("a sentence", |checker| template.iter().map(|written| piece(checker, written)).collect())
    }

    fn assignment(&mut self, target: &Expr, operator: Option<Arithmetic>, value: &Expr) -> Checked<Op> {
        let Typed { op: address, ty } = self.place(target)?;
        let value = match operator {
            Some(operator) => self.arithmetic(operator, target, value, target.span.to(value.span))?,
            None => self.expect(value, &ty)?,
        };
        self.charge(ty.width());
        Ok(address.write(value, &ty))
    }

    /// The address of something that is about to be changed.
    pub fn place(&mut self, target: &Expr) -> Checked<Typed> {
        self.effect(target.span)?;
        match &target.shape {
            Shape::Name(name) => match self.frame.locals.iter().rev().find(|local| local.name == name.text) {
                Some(local) if local.assignable => Ok(Typed { op: Op::Local(local.slot), ty: local.ty.clone() }),
                Some(_) => {
                    let cure = format!("copy it with `let`; for a variable of this name, write `self.{}`", name.text);
                    Err(self.report(
                        name.span,
                        format!("`{}` is given to this block, and cannot change", name.text),
                        cure,
                    ))
                }
                None => self.own_place(name),
            },
            Shape::Field(owner, name) if matches!(owner.shape, Shape::This) => self.own_place(name),
            Shape::Field(owner, name) => {
                if let Type::Node(_) = self.value(owner, None)?.ty.required() {
                    let cure = "send that node a message, or call one of its functions";
                    return Err(self.report(target.span, "a node can change only its own variables", cure));
                }
                let record = self.place(owner)?;
                self.record_field(record, name, owner.span)
            }
            Shape::Index(collection, index) => {
                let place = self.place(collection)?;
                if matches!(&place.ty, Type::List(list) if list.kind == ListKind::Set) {
                    return Err(self.report(
                        target.span,
                        "a set's items cannot change in place",
                        "use `remove` and `add`",
                    ));
                }
                self.reading_only("an index", |checker| checker.element(place, index, collection.span))
            }
            _ => Err(self.report(target.span, "this cannot be changed", "name a variable, or a part of one")),
        }
    }

    fn own_place(&mut self, name: &Name) -> Checked<Typed> {
        if let Some(field) = self.frame.group.and_then(|group| self.variable_of(group, &name.text)) {
            self.frame.changes = true;
            return Ok(Typed { op: Op::Own(field.offset), ty: field.ty });
        }
        self.name(name, None)?;
        Err(self.report(name.span, format!("`{}` is not a variable", name.text), "only a `var` or a `let` can change"))
    }

    fn send(&mut self, name: &Name, arguments: &[Expr], to: &Expr) -> Checked<Op> {
        let own = self.own_group(name.span)?;
        self.frame.changes = true;
        self.frame.ordered_effects += usize::from(self.program.ordered);
        let message = self.find_message(name)?;
        let fields = self.program.messages[message].fields.clone();
        let payload = self.allocate(self.program.messages[message].width, name.span)?;
        let fill = self.store_arguments(name, arguments, &fields, payload);
        let (recipients, ty) = self.one_or_many(to)?;
        let Type::Node(group) = *ty.required() else {
            let cause = format!("a message goes to a node, but this is `{}`", self.program.type_name(&ty));
            return Err(self.report(to.span, cause, "name a node, a kind of node, `others` or a set of nodes"));
        };
        self.ensure_handled(name, own, group)?;
        self.program.routes.insert((own, group));
        let send = |to| Op::Send { message, payload, group, to: Box::new(to), span: name.span };
        let sending = match recipients {
            Plurality::Many(source) => {
                let slot = self.allocate(1, to.span)?;
                let recipient = self.present(Typed { op: Op::Local(slot).load(), ty }, to.span).op;
                let each = op::Loop {
                    fold: Fold::Each,
                    source,
                    item: slot,
                    filter: None,
                    body: send(recipient),
                    cost: 4,
                    span: to.span,
                };
                Op::Loop(Box::new(each))
            }
            Plurality::One(one) => send(self.present(Typed { op: one, ty }, to.span).op),
        };
        Ok(Op::Sequence(vec![Op::Sequence(fill?), sending]))
    }

    fn ensure_handled(&mut self, message: &Name, from: GroupId, to: GroupId) -> Checked<()> {
        let (sender, receiver) = (&self.file.nodes[from.0].name.text, &self.file.nodes[to.0]);
        let takes = |handler: &ast::Handler| handler.sender_kind.as_ref().is_none_or(|kind| kind.text == *sender);
        if receiver.handlers.iter().any(|handler| handler.message.text == message.text && takes(handler)) {
            return Ok(());
        }
        let (message, span, receiver) = (&message.text, message.span, &receiver.name.text);
        let cause = format!("`{receiver}` does not handle `{message}` from `{sender}`");
        Err(self.report(span, cause, format!("add `on {message} {{ ... }}` to `node {receiver}`")))
    }
}
