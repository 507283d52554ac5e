//! The type of each kind of expression.

use std::sync::Arc;

use super::checker::{Checked, Checker, Typed};
use crate::diagnostic::Span;
use crate::program::op::{Method, Op};
use crate::program::types::{List, ListKind, NONE, Type};
use crate::syntax::ast::{Expr, Name, Shape};

impl Checker<'_> {
    pub fn expect(&mut self, expr: &Expr, ty: &Type) -> Checked<Op> {
        let hint = if let Type::Map(map) = ty { &map.value } else { ty };
        let typed = self.value(expr, Some(hint))?;
        self.convert(typed, ty, expr.span)
    }

    /// `hint` is the type that would fit. It settles what `[]` or a name with two meanings stands for.
    pub fn value(&mut self, expr: &Expr, hint: Option<&Type>) -> Checked<Typed> {
        let Typed { op, ty } = self.unwatched(expr, hint)?;
        let is_telling = match &expr.shape {
            Shape::Name(_) => !matches!(op, Op::Constant(_)),
            Shape::Field(..) | Shape::Index(..) => true,
            Shape::Fold { .. } => ty != Type::Bool,
            Shape::Call { name, .. } => !matches!(ty, Type::Nothing | Type::Record(_)) && name.text != "sorted",
            _ => false,
        };
        let op = if is_telling { Op::Watch { value: Box::new(op), ty: ty.clone(), span: expr.span } } else { op };
        Ok(Typed { op, ty })
    }

    /// A value that is not worth showing beside a condition, such as the `c` of `c.phase`.
    pub fn unwatched(&mut self, expr: &Expr, hint: Option<&Type>) -> Checked<Typed> {
        self.charge(0);
        self.nested(expr.span, 1, |checker| checker.shape(expr, hint))
    }

    fn shape(&mut self, expr: &Expr, hint: Option<&Type>) -> Checked<Typed> {
        let span = expr.span;
        match &expr.shape {
            Shape::Number(number) => Ok(Typed { op: Op::Constant(*number), ty: Type::Int }),
            Shape::Bool(value) => Ok(Typed { op: Op::Constant((*value).into()), ty: Type::Bool }),
            Shape::None => Ok(Typed { op: Op::Constant(NONE), ty: Type::None }),
            Shape::This => Ok(Typed { op: Op::This, ty: Type::Node(self.own_group(span)?) }),
            Shape::Name(name) => self.name(name, hint),
            Shape::List(items) => self.list_literal(items, hint, span),
            Shape::Field(owner, name) => self.field(owner, name),
            Shape::Index(collection, index) => self.index(collection, index),
            Shape::Call { receiver, name, arguments } => self.call(receiver.as_deref(), name, arguments, span),
            Shape::Fold { name, binder, body } => {
                self.fold(name.text.parse().expect("the parser knows the same folds"), binder, body)
            }
            Shape::Not(inner) => Ok(Typed { op: self.expect(inner, &Type::Bool)?.negated(), ty: Type::Bool }),
            Shape::Binary(operator, left, right) => self.binary(*operator, left, right, span),
            Shape::If { condition, then, otherwise } => self.conditional(condition, [then, otherwise], hint),
        }
    }

    fn conditional(&mut self, condition: &Expr, [then, otherwise]: [&Expr; 2], hint: Option<&Type>) -> Checked<Typed> {
        let condition = self.expect(condition, &Type::Bool)?;
        let (first, second) = (self.value(then, hint)?, self.value(otherwise, hint)?);
        let ty = self.join(&first.ty, &second.ty, otherwise.span)?;
        let op = condition.choose(self.convert(first, &ty, then.span)?, self.convert(second, &ty, otherwise.span)?);
        Ok(Typed { op, ty })
    }

    fn field(&mut self, owner: &Expr, name: &Name) -> Checked<Typed> {
        let typed = self.unwatched(owner, None)?;
        if let Type::Node(group) = *typed.ty.required() {
            let node = self.present(typed, owner.span).op;
            return self.node_field(node, group, name);
        }
        let Typed { op, ty } = self.record_field(typed, name, owner.span)?;
        Ok(Typed { op: op.read(&ty), ty })
    }

    /// The address of a field.
    pub fn record_field(&mut self, record: Typed, name: &Name, span: Span) -> Checked<Typed> {
        let Typed { op, ty } = self.present(record, span);
        let Type::Record(record) = &ty else {
            let cure = match ty {
                Type::List(_) => "read a collection with `count(xs)`, `first(xs)`, `last(xs)` or `xs[1]`",
                _ => "only a node or a record has them",
            };
            return Err(self.report(name.span, format!("`{}` has no fields", self.program.type_name(&ty)), cure));
        };
        let names: Vec<&str> = record.fields.iter().map(|field| &*field.name).collect();
        let field = &record.fields[self.find("field", name, &names)?];
        Ok(Typed { op: op.offset(field.offset), ty: field.ty.clone() })
    }

    fn index(&mut self, collection: &Expr, index: &Expr) -> Checked<Typed> {
        if let Shape::Name(name) = &collection.shape
            && let Some(group) = self.group_named(&name.text).filter(|_| !self.is_variable(&name.text))
        {
            let (position, ty) = (Box::new(self.expect(index, &Type::Int)?), Type::Node(group));
            self.tell_apart(&ty);
            return Ok(Typed {
                op: Op::Position { position, length: Box::new(Op::Population(group)), span: index.span },
                ty,
            });
        }
        let typed = self.unwatched(collection, None)?;
        let Typed { op, ty } = self.element(typed, index, collection.span)?;
        Ok(Typed { op: op.read(&ty), ty })
    }

    /// The address of a map's value or a list's item.
    pub fn element(&mut self, Typed { op, ty }: Typed, index: &Expr, span: Span) -> Checked<Typed> {
        match &ty {
            Type::Map(map) => {
                let key = self.expect(index, &Type::Node(map.key))?;
                Ok(Typed { op: op.element(key, map.value.width()), ty: map.value.clone() })
            }
            Type::List(list) => {
                self.depends_on_order(list);
                let (address, store) = self.spill(op, &Type::Int, span)?;
                let position = Box::new(self.expect(index, &Type::Int)?);
                let index =
                    Op::Position { position, length: Box::new(Op::Local(address).load().load()), span: index.span };
                let item = Op::Local(address).load().offset(1).element(index, list.item.width());
                Ok(Typed { op: Op::Sequence(vec![store, item]), ty: list.item.clone() })
            }
            _ => Err(self.report(
                span,
                format!("`{}` has no items", self.program.type_name(&ty)),
                "only a collection or a kind of node takes `[]`",
            )),
        }
    }

    /// A set is in the order of its nodes' numbers.
    pub fn depends_on_order(&mut self, list: &List) {
        if list.kind == ListKind::Set {
            self.tell_apart(&list.item);
        }
    }

    fn list_literal(&mut self, items: &[Expr], hint: Option<&Type>, span: Span) -> Checked<Typed> {
        let wanted = if let Some(Type::List(list)) = hint { Some(list.clone()) } else { None };
        let item_hint = wanted.as_ref().map(|list| &list.item);
        let values = items.iter().map(|item| self.value(item, item_hint)).collect::<Checked<Vec<Typed>>>()?;
        let list = match (wanted, values.first()) {
            (Some(list), _) => list,
            (None, Some(first)) => {
                let item =
                    values.iter().try_fold(first.ty.clone(), |joined, value| self.join(&joined, &value.ty, span))?;
                Arc::new(List { kind: ListKind::Log, item, capacity: items.len() })
            }
            (None, None) => {
                return Err(self.report(span, "the type of `[]` is not clear", "declare one, such as `log<int, 8>`"));
            }
        };
        if items.len() > list.capacity {
            return Err(self.report(
                span,
                format!("this {} holds at most {}", list.kind, list.capacity),
                "raise its capacity",
            ));
        }
        let ty = self.within_limits(Type::List(list.clone()), span)?;
        let local = self.allocate(ty.width(), span)?;
        let mut steps = vec![Op::Clear { local, width: ty.width() }];
        for (value, item) in values.into_iter().zip(items) {
            let value = self.convert(value, &list.item, item.span)?;
            steps.push(self.list_method(Method::Insert, Op::Local(local), &list, Some(value), item.span)?);
        }
        steps.push(Op::Local(local));
        Ok(Typed { op: Op::Sequence(steps), ty })
    }
}
