//! The functions that every model has.

use std::sync::Arc;

use super::checker::{Checked, Checker, Typed};
use crate::diagnostic::Span;
use crate::program::op::{Fold, Method, Op};
use crate::program::types::{List, ListKind, Type};
use crate::syntax::ast::{Comparison, Expr, Name};

const USAGES: [(&str, &str); 9] = [
    ("count", "count(xs)` or `count(x in xs: x > 0)"),
    ("any", "any(x in xs: x > 0)"),
    ("all", "all(x in xs: x > 0)"),
    ("sum", "sum(xs)` or `sum(c in Client: c.balance)"),
    ("min", "min(a, b)`, `min(xs)` or `min(c in Client: c.token)"),
    ("max", "max(a, b)`, `max(xs)` or `max(c in Client: c.token)"),
    ("first", "first(xs)"),
    ("last", "last(xs)"),
    ("sorted", "sorted(xs)"),
];

impl Checker<'_> {
    pub fn built_in<'n>(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        declared: impl Iterator<Item = &'n str>,
    ) -> Checked<Typed> {
        let span = name.span;
        match (&*name.text, arguments) {
            ("count", [items]) => self.fold_whole(Fold::Count, items, span),
            ("sum", [items]) => self.fold_whole(Fold::Sum, items, span),
            ("min", [items]) => self.fold_whole(Fold::Min, items, span),
            ("max", [items]) => self.fold_whole(Fold::Max, items, span),
            ("min", [left, right]) => self.extreme(Comparison::Less, left, right),
            ("max", [left, right]) => self.extreme(Comparison::Greater, left, right),
            ("first", [items]) => self.read_list(Method::First, items),
            ("last", [items]) => self.read_list(Method::Last, items),
            ("sorted", [items]) => self.read_list(Method::Sorted, items),
            (text, _) => Err(match USAGES.iter().find(|usage| usage.0 == text) {
                Some((_, usage)) => {
                    self.report(span, format!("`{text}` does not take these"), format!("write `{usage}`"))
                }
                None => {
                    self.unknown("function", name, &declared.chain(USAGES.map(|usage| usage.0)).collect::<Vec<_>>())
                }
            }),
        }
    }

    fn extreme(&mut self, wins: Comparison, left: &Expr, right: &Expr) -> Checked<Typed> {
        let (first, second) = (self.expect(left, &Type::Int)?, self.expect(right, &Type::Int)?);
        let (first, store_first) = self.spill(first, &Type::Int, left.span)?;
        let (second, store_second) = self.spill(second, &Type::Int, right.span)?;
        let read = |slot| Op::Local(slot).load();
        let choice = read(first).compare(wins, read(second)).choose(read(first), read(second));
        Ok(Typed { op: Op::Sequence(vec![store_first, store_second, choice]), ty: Type::Int })
    }

    fn read_list(&mut self, method: Method, items: &Expr) -> Checked<Typed> {
        let Typed { op, ty } = self.value(items, None)?;
        let list = match &ty {
            Type::List(list) if method != Method::Sorted || list.item == Type::Int => list,
            _ => {
                let wanted = if method == Method::Sorted { "a collection of ints" } else { "a collection" };
                let cause = format!("expected {wanted}, but this is `{}`", self.program.type_name(&ty));
                return Err(self.report(items.span, cause, "name a log, a queue or a set"));
            }
        };
        self.depends_on_order(list);
        let op = self.list_method(method, op, list, None, items.span)?;
        if method == Method::Sorted {
            return Ok(Typed { op, ty: Type::Bool });
        }
        Ok(Typed { op: op.read(&list.item), ty: self.optional(&list.item, items.span)? })
    }

    pub fn change_list(
        &mut self,
        receiver: &Expr,
        list: &Arc<List>,
        name: &Name,
        arguments: &[Expr],
        span: Span,
    ) -> Checked<Typed> {
        let is_set = list.kind == ListKind::Set;
        let (method, item) = match (&*name.text, arguments) {
            ("push", [item]) if !is_set => (Method::Insert, Some(item)),
            ("add", [item]) if is_set => (Method::Insert, Some(item)),
            ("remove", [item]) => (Method::Remove, Some(item)),
            ("pop", []) if !is_set => (Method::Pop, None),
            _ => {
                let changes = if is_set { "`add(x)` and `remove(x)`" } else { "`push(x)`, `pop()` and `remove(x)`" };
                let cure = format!("it has {changes}; also write `x in xs`, `count(xs)` or `xs = []`");
                return Err(self.report(name.span, format!("a {} cannot do this", list.kind), cure));
            }
        };
        let place = self.place(receiver)?.op;
        let item = item.map(|item| self.expect(item, &list.item)).transpose()?;
        let op = self.list_method(method, place, list, item, span)?;
        Ok(if method == Method::Pop {
            Typed { op: op.read(&list.item), ty: list.item.clone() }
        } else {
            Typed { op, ty: Type::Nothing }
        })
    }

    pub fn list_method(
        &mut self,
        method: Method,
        list: Op,
        ty: &Arc<List>,
        argument: Option<Op>,
        span: Span,
    ) -> Checked<Op> {
        self.charge(ty.capacity * ty.item.width());
        let slot = self.allocate(ty.item.width(), span)?;
        let store = argument.map(|argument| Op::Local(slot).write(argument, &ty.item));
        let call = Op::List { method, list: Box::new(list), item: slot, ty: ty.clone(), span };
        Ok(Op::Sequence(store.into_iter().chain([call]).collect()))
    }
}
