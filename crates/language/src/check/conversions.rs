//! Where a value of one type may stand for another, and what a variable starts as.

use super::checker::{Checked, Checker, Typed};
use crate::diagnostic::Span;
use crate::program::op::{Fold, Loop, Op, Source};
use crate::program::types::{Map, NONE, Type};

impl Checker<'_> {
    /// Takes the `?` off. It is an error in the model if the value is then `none`.
    pub fn present(&self, Typed { op, ty }: Typed, span: Span) -> Typed {
        let Type::Optional(inner) = &ty else { return Typed { op, ty } };
        Typed { op: Op::Present { value: Box::new(op), scalar: ty.is_scalar(), span }, ty: (**inner).clone() }
    }

    pub fn convert(&mut self, value: Typed, wanted: &Type, span: Span) -> Checked<Op> {
        if let Type::Map(map) = wanted
            && value.ty != *wanted
        {
            let each = self.convert(value, &map.value, span)?;
            return self.filled(map, each, span);
        }
        let Typed { op, ty } = if wanted.is_optional() { value } else { self.present(value, span) };
        match (ty.required(), wanted.required()) {
            (found, wanted) if found == wanted && *found != Type::Nothing => Ok(op),
            (Type::None, _) if wanted.is_optional() => Ok(Op::Sequence(vec![op, self.default_value(wanted, span)?])),
            (Type::Enum(found), Type::Enum(variants)) if found.iter().all(|variant| variants.contains(variant)) => {
                Ok(op)
            }
            (Type::Enum(found), Type::Enum(variants)) if found.iter().any(|variant| variants.contains(variant)) => {
                self.charge(variants.len());
                Ok(Op::Narrow { value: Box::new(op), variants: variants.clone(), span })
            }
            (found, _) => {
                let (found_name, name) = (self.program.type_name(found), self.program.type_name(wanted));
                let cure = match (found, wanted.required()) {
                    (Type::None, Type::List(_)) => "an empty one is `[]`".to_owned(),
                    (Type::None, _) => format!("to allow `none`, declare it as `{name}?`"),
                    (Type::Nothing, _) => "give the function a type, and `return` a value".to_owned(),
                    (Type::Enum(_), Type::Enum(_)) => "write one of those, or add this to the type".to_owned(),
                    (Type::List(_), Type::Int) => "for its length, write `count(...)`".to_owned(),
                    (Type::List(_), Type::Bool) => "compare it, as in `count(...) > 0`".to_owned(),
                    (Type::Int, Type::Bool) => "compare it, as in `... > 0`".to_owned(),
                    (_, Type::Bool) => "compare it with `==` or `!=`".to_owned(),
                    _ => format!("write a value of type `{name}`"),
                };
                Err(self.report(span, format!("expected `{name}`, but this is `{found_name}`"), cure))
            }
        }
    }

    /// The narrowest type that both fit.
    pub fn join(&mut self, first: &Type, second: &Type, span: Span) -> Checked<Type> {
        let joined = match (first.required(), second.required()) {
            (Type::None, Type::None) => return Ok(Type::None),
            (Type::None, other) | (other, Type::None) => other.clone(),
            (Type::Enum(first), Type::Enum(second)) => Type::Enum(
                first.iter().chain(second.iter().filter(|variant| !first.contains(variant))).copied().collect(),
            ),
            (first, second) if first == second => first.clone(),
            _ => {
                let [first, second] = [first, second].map(|ty| self.program.type_name(ty));
                return Err(self.report(
                    span,
                    format!("`{first}` and `{second}` are mixed here"),
                    "use values of one type",
                ));
            }
        };
        if first.is_optional() || second.is_optional() { self.optional(&joined, span) } else { Ok(joined) }
    }

    /// A map with the same value for every node.
    fn filled(&mut self, map: &Map, value: Op, span: Span) -> Checked<Op> {
        let width = map.capacity * map.value.width();
        let (each, store) = self.spill(value, &map.value, span)?;
        let (local, key) = (self.allocate(width, span)?, self.allocate(1, span)?);
        let entry = Op::Local(local).element(Op::Local(key).load(), map.value.width());
        let body = entry.write(Op::Local(each).read(&map.value), &map.value);
        let source = Source::Nodes { group: map.key, skip_self: false };
        let fill = Loop { fold: Fold::Each, source, item: key, filter: None, body, cost: 1, span };
        Ok(Op::Sequence(vec![store, Op::Clear { local, width }, Op::Loop(Box::new(fill)), Op::Local(local)]))
    }

    pub fn default_value(&mut self, ty: &Type, span: Span) -> Checked<Op> {
        let parts = match ty {
            Type::Enum(variants) => return Ok(Op::Constant(variants[0])),
            Type::Node(_) => {
                let cure = format!("give it one with `=`, or declare it as `{}?`", self.program.type_name(ty));
                return Err(self.report(span, "a node has no default value", cure));
            }
            Type::Map(map) => {
                return self.default_value(&map.value, span).and_then(|each| self.filled(map, each, span));
            }
            _ if ty.is_scalar() => return Ok(Op::Constant(if ty.is_optional() { NONE } else { 0 })),
            Type::Optional(_) => vec![(0, Op::Constant(NONE), &Type::Int)],
            Type::Record(record) => {
                let fields = record
                    .fields
                    .iter()
                    .map(|field| Ok((field.offset, self.default_value(&field.ty, span)?, &field.ty)));
                fields.collect::<Checked<_>>()?
            }
            _ => Vec::new(),
        };
        let local = self.allocate(ty.width(), span)?;
        let stores = parts.into_iter().map(|(offset, value, ty)| Op::Local(local + offset).write(value, ty));
        Ok(Op::Sequence(
            [Op::Clear { local, width: ty.width() }].into_iter().chain(stores).chain([Op::Local(local)]).collect(),
        ))
    }
}
