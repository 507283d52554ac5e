//! Operators with two sides.

use super::checker::{Checked, Checker, Typed};
use crate::diagnostic::Span;
use crate::program::op::{Method, Op, Source};
use crate::program::types::{Cell, NONE, Type};
use crate::syntax::ast::{Arithmetic, Comparison, Expr, Operator, Shape};

impl Checker<'_> {
    pub fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr, span: Span) -> Checked<Typed> {
        let op = match operator {
            Operator::And | Operator::Or => {
                let [left, right] = [left, right].map(|side| self.expect(side, &Type::Bool).map(Box::new));
                if operator == Operator::And { Op::And(left?, right?) } else { Op::Or(left?, right?) }
            }
            Operator::Compare(Comparison::Equal) => self.equality(left, right, span)?,
            Operator::Compare(Comparison::Unequal) => self.equality(left, right, span)?.negated(),
            Operator::Compare(comparison) => self.ordering(comparison, left, right)?,
            Operator::In => self.membership(left, right, span)?,
            Operator::Range => return Err(self.report(span, "a range is not a value", "use it after `in`")),
            Operator::Arithmetic(operator) => {
                return Ok(Typed { op: self.arithmetic(operator, left, right, span)?, ty: Type::Int });
            }
        };
        Ok(Typed { op, ty: Type::Bool })
    }

    pub fn arithmetic(&mut self, operator: Arithmetic, left: &Expr, right: &Expr, span: Span) -> Checked<Op> {
        let [left, right] = [left, right].map(|side| self.expect(side, &Type::Int).map(Box::new));
        Ok(Op::Arithmetic { operator, left: left?, right: right?, span })
    }

    fn equality(&mut self, left: &Expr, right: &Expr, span: Span) -> Checked<Op> {
        let (left, right) =
            if matches!(left.shape, Shape::None | Shape::List(_)) { (right, left) } else { (left, right) };
        let first = self.value(left, None)?;
        let second = self.value(right, Some(&first.ty))?;
        self.comparable(&first.ty, &second.ty, span)?;
        Ok(match (first, second) {
            (value, Typed { ty: Type::None, .. }) | (Typed { ty: Type::None, .. }, value) if !value.ty.is_scalar() => {
                value.op.load().compare(Comparison::Equal, Op::Constant(NONE))
            }
            (first, second) if first.ty.is_scalar() => first.op.compare(Comparison::Equal, second.op),
            (first, second) => {
                self.charge(first.ty.width());
                Op::Same { left: Box::new(first.op), right: Box::new(second.op), width: first.ty.width() }
            }
        })
    }

    pub fn comparable(&mut self, first: &Type, second: &Type, span: Span) -> Checked<()> {
        let can_be_equal = match (first.required(), second.required()) {
            (Type::Nothing, _) | (_, Type::Nothing) => false,
            (Type::None, _) | (_, Type::None) => first.is_optional() && second.is_optional(),
            (Type::Enum(first), Type::Enum(second)) => second.iter().any(|variant| first.contains(variant)),
            (first, second) => first == second,
        };
        if can_be_equal {
            return Ok(());
        }
        let [one, other] = [first, second].map(|ty| self.program.type_name(ty));
        let cure = if *second == Type::None {
            format!("to allow `none`, declare it as `{one}?`")
        } else {
            "compare two values of one type".to_owned()
        };
        Err(self.report(span, format!("`{one}` can never equal `{other}`"), cure))
    }

    fn ordering(&mut self, comparison: Comparison, left: &Expr, right: &Expr) -> Checked<Op> {
        let first = self.value(left, None)?;
        let ty = if let Type::Node(group) = first.ty.required() { Type::Node(*group) } else { Type::Int };
        self.tell_apart(&ty);
        Ok(self.convert(first, &ty, left.span)?.compare(comparison, self.expect(right, &ty)?))
    }

    fn membership(&mut self, item: &Expr, collection: &Expr, span: Span) -> Checked<Op> {
        let value = self.value(item, None)?;
        if let (Type::Enum(_), Shape::List(items)) = (value.ty.required(), &collection.shape)
            && let Some(variants) = self.all_variants(items, &value.ty)
        {
            for (&variant, item) in variants.iter().zip(items) {
                self.comparable(&value.ty, &Type::Enum([variant].into()), item.span)?;
            }
            self.charge(variants.len());
            return Ok(Op::Among(Box::new(value.op), variants.into()));
        }
        match self.source(collection)? {
            (Source::Items { list, ty }, _) => {
                self.comparable(&ty.item, &value.ty, span)?;
                let value = if value.ty == Type::None { self.convert(value, &ty.item, item.span)? } else { value.op };
                self.list_method(Method::Contains, list, &ty, Some(value), span)
            }
            (Source::Range(low, high), _) => {
                let number = self.convert(value, &Type::Int, item.span)?;
                let (slot, store) = self.spill(number, &Type::Int, span)?;
                let against = |comparison, end| Box::new(Op::Local(slot).load().compare(comparison, end));
                Ok(Op::Sequence(vec![
                    store,
                    Op::And(against(Comparison::AtLeast, low), against(Comparison::AtMost, high)),
                ]))
            }
            (Source::Nodes { .. }, _) => {
                Err(self.report(span, "a node's kind is known from its type", "compare it with `==` or `!=`"))
            }
        }
    }

    fn all_variants(&self, items: &[Expr], hint: &Type) -> Option<Vec<Cell>> {
        let variant =
            |item: &Expr| if let Shape::Name(name) = &item.shape { self.variant(&name.text, Some(hint)) } else { None };
        items.iter().map(variant).collect()
    }
}
