//! `for`, and `any`, `all`, `count`, `sum`, `min` and `max`.

use super::checker::{Checked, Checker, Plurality, Typed};
use crate::diagnostic::Span;
use crate::program::op::{Fold, Loop, Op, Source};
use crate::program::types::{ListKind, Type};
use crate::syntax::ast::{Binder, Expr, Operator, Shape, Statement};

impl Checker<'_> {
    /// A collection with the type of its items, or else a single value with its own.
    pub fn one_or_many(&mut self, expr: &Expr) -> Checked<(Plurality, Type)> {
        if let Some((source, item)) = self.unstored_source(expr)? {
            return Ok((Plurality::Many(source), item));
        }
        let Typed { op, ty } = self.value(expr, None)?;
        Ok(match ty {
            Type::List(list) => (Plurality::Many(Source::Items { list: op, ty: list.clone() }), list.item.clone()),
            _ => (Plurality::One(op), ty),
        })
    }

    /// A range, a kind of node or `others`: things to loop over that are not values.
    fn unstored_source(&mut self, expr: &Expr) -> Checked<Option<(Source, Type)>> {
        let nodes = |group, skip_self| Some((Source::Nodes { group, skip_self }, Type::Node(group)));
        Ok(match &expr.shape {
            Shape::Binary(Operator::Range, low, high) => {
                Some((Source::Range(self.expect(low, &Type::Int)?, self.expect(high, &Type::Int)?), Type::Int))
            }
            Shape::Name(name) if name.text == "others" => nodes(self.own_group(name.span)?, true),
            Shape::Name(name) if !self.is_variable(&name.text) => {
                self.group_named(&name.text).and_then(|group| nodes(group, false))
            }
            _ => None,
        })
    }

    pub fn source(&mut self, expr: &Expr) -> Checked<(Source, Type)> {
        match self.one_or_many(expr)? {
            (Plurality::Many(source), item) => Ok((source, item)),
            (Plurality::One(_), ty) => {
                let cause = format!("expected a collection, but this is `{}`", self.program.type_name(&ty));
                Err(self.report(
                    expr.span,
                    cause,
                    "use a log, a queue, a set, a kind of node, `others` or a range such as `1..3`",
                ))
            }
        }
    }

    fn looped(
        &mut self,
        fold: Fold,
        binder: &Binder,
        body: impl FnOnce(&mut Self) -> Checked<Op>,
    ) -> Checked<(Loop, Type)> {
        let span = binder.source.span;
        let (source, ty) = self.source(&binder.source)?;
        let before = self.frame.cost;
        let item = self.allocate(ty.width(), span)?;
        self.scoped(|checker| {
            checker.bind(&binder.name, ty.clone(), item, false);
            let filter = binder.filter.as_ref().map(|filter| checker.expect(filter, &Type::Bool)).transpose();
            let body = body(checker)?;
            Ok((Loop { fold, source, item, filter: filter?, body, cost: checker.frame.cost - before, span }, ty))
        })
    }

    pub fn for_loop(&mut self, binder: &Binder, body: &[Statement]) -> Checked<Op> {
        let (span, effects) = (binder.source.span, self.frame.ordered_effects);
        let (mut each, item) = self.looped(Fold::Each, binder, |checker| checker.block(body, span))?;
        let in_order_of_arrival = matches!(&each.source, Source::Items { ty, .. } if ty.kind != ListKind::Set);
        if self.frame.ordered_effects > effects && !in_order_of_arrival {
            self.tell_apart(&item);
        }
        // The body may change the list, so the loop runs over a copy.
        if let Source::Items { list, ty } = &mut each.source {
            let (copy, store) = self.spill(list.clone(), &Type::List(ty.clone()), span)?;
            *list = Op::Sequence(vec![store, Op::Local(copy)]);
        }
        Ok(Op::Loop(Box::new(each)))
    }

    pub fn fold(&mut self, fold: Fold, binder: &Binder, body: &Expr) -> Checked<Typed> {
        let wanted = if matches!(fold, Fold::Any | Fold::All | Fold::Count) { Type::Bool } else { Type::Int };
        let (mut each, ty) = self
            .reading_only("what is inside `any`, `all`, `count`, `sum`, `min` or `max`", |checker| {
                checker.looped(fold, binder, |checker| checker.expect(body, &wanted))
            })?;
        // The item that settles an `any` or an `all` is shown with the values that it leads to.
        let item = Op::Watch { value: Box::new(Op::Local(each.item).read(&ty)), ty, span: binder.name.span };
        each.body = Op::Sequence(vec![item, each.body]);
        Ok(folded(each))
    }

    /// `count(votes)` or `max(terms)`.
    pub fn fold_whole(&mut self, fold: Fold, collection: &Expr, span: Span) -> Checked<Typed> {
        let (source, ty) = self.source(collection)?;
        let item = self.allocate(ty.width(), span)?;
        let body = match (fold, &source) {
            (Fold::Count, Source::Items { list, .. }) => return Ok(Typed { op: list.clone().load(), ty: Type::Int }),
            (Fold::Count, _) => Op::Constant(1),
            _ => self.convert(Typed { op: Op::Local(item).read(&ty), ty }, &Type::Int, collection.span)?,
        };
        Ok(folded(Loop { fold, source, item, filter: None, body, cost: 1, span }))
    }
}

fn folded(each: Loop) -> Typed {
    let ty = match each.fold {
        Fold::Any | Fold::All => Type::Bool,
        Fold::Min | Fold::Max => Type::Int.optional(),
        _ => Type::Int,
    };
    Typed { op: Op::Loop(Box::new(each)), ty }
}
