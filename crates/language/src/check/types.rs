//! Written types, records and messages.

use std::sync::Arc;

use super::checker::{Checked, Checker};
use crate::diagnostic::Span;
use crate::limits;
use crate::program::declarations::Message;
use crate::program::types::{Field, List, ListKind, Map, Record, Type};
use crate::syntax::ast::{self, Name, Number, Parameter, TypeDeclaration, TypeShape};

const BUILT_IN: [&str; 6] = ["int", "bool", "log", "queue", "set", "map"];

fn name_of(declaration: &TypeDeclaration) -> &Name {
    let (TypeDeclaration::Alias(name, _) | TypeDeclaration::Record(name, _)) = declaration;
    name
}

impl Checker<'_> {
    pub fn named_types(&mut self) {
        let file = self.file;
        self.distinct(file.types.iter().map(name_of).chain(file.nodes.iter().map(|node| &node.name)));
        for declaration in &file.types {
            let ty = match declaration {
                TypeDeclaration::Alias(_, ty) => self.ty(ty),
                TypeDeclaration::Record(name, fields) => self.fields(fields, 1).and_then(|fields| {
                    self.within_limits(Type::Record(Arc::new(Record::new(name.text.clone(), fields))), name.span)
                }),
            };
            if let Some(ty) = self.declared(name_of(declaration), ty) {
                self.types.insert(&name_of(declaration).text, ty);
            }
        }
        for message in &file.messages {
            let checked = self.message(message);
            let checked = self.declared(&message.name, checked);
            self.program.messages.extend(checked);
        }
    }

    fn message(&mut self, message: &ast::Message) -> Checked<Message> {
        let fields = self.fields(&message.fields, 0)?;
        let width = fields.last().map_or(0, Field::end);
        if width > limits::PAYLOAD_CELLS {
            let cure = "send less at once; a collection counts as its capacity and one more";
            return Err(self.over_limit(message.name.span, limits::PAYLOAD_CELLS, "values in a message", cure));
        }
        Ok(Message { name: message.name.text.clone(), fields, width })
    }

    /// Lays parameters out one after another.
    pub fn fields(&mut self, parameters: &[Parameter], start: usize) -> Checked<Vec<Field>> {
        self.distinct(parameters.iter().map(|parameter| &parameter.name));
        let types: Vec<Checked<Type>> = parameters.iter().map(|parameter| self.ty(&parameter.ty)).collect();
        let mut fields: Vec<Field> = Vec::new();
        for (parameter, ty) in parameters.iter().zip(types) {
            let offset = fields.last().map_or(start, Field::end);
            fields.push(Field { name: parameter.name.text.clone(), ty: ty?, offset });
        }
        Ok(fields)
    }

    pub fn ty(&mut self, written: &ast::Type) -> Checked<Type> {
        let ty = match &written.shape {
            TypeShape::Enum(variants) => {
                self.distinct(variants);
                Type::Enum(variants.iter().map(|variant| self.variants[&*variant.text]).collect())
            }
            TypeShape::Range(..) => {
                return Err(self.report(
                    written.span,
                    "only a config or a step's parameter has a range",
                    "write `int`",
                ));
            }
            TypeShape::Optional(inner) => {
                let inner = self.ty(inner)?;
                self.optional(&inner, written.span)?
            }
            TypeShape::Named { name, arguments, capacity } => self.named(name, arguments, *capacity, written.span)?,
        };
        self.within_limits(ty, written.span)
    }

    pub fn optional(&mut self, ty: &Type, span: Span) -> Checked<Type> {
        if matches!(ty, Type::List(_) | Type::Map(_)) {
            return Err(self.report(span, "a collection cannot be `none`", "use an empty one, or put it in a record"));
        }
        Ok(ty.optional())
    }

    pub fn within_limits(&mut self, ty: Type, span: Span) -> Checked<Type> {
        if ty.width() > limits::STATE_CELLS {
            Err(self.over_limit(span, limits::STATE_CELLS, "values in the state", "use smaller collections"))
        } else if ty.depth() > limits::TYPE_NESTING {
            Err(self.over_limit(span, limits::TYPE_NESTING, "types inside one another", "use a flatter type"))
        } else {
            Ok(ty)
        }
    }

    fn named(&mut self, name: &Name, arguments: &[ast::Type], capacity: Option<Number>, span: Span) -> Checked<Type> {
        match (&*name.text, name.text.parse::<ListKind>(), arguments) {
            (_, Ok(kind), [item]) => self.list(kind, item, capacity, span),
            (_, Ok(kind), _) => Err(self.report(
                span,
                format!("a {kind} needs its item's type and its capacity"),
                format!("write `{kind}<int, 8>`"),
            )),
            ("map", _, [key, value]) => match self.ty(key)? {
                Type::Node(key) => {
                    Ok(Type::Map(Arc::new(Map { key, capacity: self.group(key).most, value: self.ty(value)? })))
                }
                _ => Err(self.report(key.span, "a map's keys are nodes", "for other keys, use a set of records")),
            },
            ("map", ..) => {
                Err(self.report(span, "a map needs a node and its values' type", "write `map<Client, int>`"))
            }
            _ => {
                let ty = self.plain(name)?;
                if !arguments.is_empty() {
                    return Err(self.report(span, format!("`{}` takes nothing in `<>`", name.text), "remove them"));
                }
                Ok(ty)
            }
        }
    }

    fn plain(&mut self, name: &Name) -> Checked<Type> {
        let file = self.file;
        match (&*name.text, self.types.get(&*name.text), self.group_named(&name.text)) {
            ("int", ..) => Ok(Type::Int),
            ("bool", ..) => Ok(Type::Bool),
            (_, Some(ty), _) => Ok(ty.clone()),
            (_, _, Some(group)) => Ok(Type::Node(group)),
            (text, ..) if !self.broken.contains(text) && file.types.iter().any(|ty| name_of(ty).text == text) => {
                let cure = "move its declaration up; a type cannot hold itself";
                Err(self.report(name.span, format!("`{text}` is used before it is declared"), cure))
            }
            _ => {
                let declared = file.nodes.iter().map(|node| &node.name).chain(file.types.iter().map(name_of));
                let known: Vec<&str> = BUILT_IN.into_iter().chain(declared.map(|name| &*name.text)).collect();
                Err(self.unknown("type", name, &known))
            }
        }
    }

    fn list(&mut self, kind: ListKind, item: &ast::Type, capacity: Option<Number>, span: Span) -> Checked<Type> {
        let item = self.ty(item)?;
        let capacity = match (capacity, kind, &item) {
            (Some(Number { value, .. }), ..) if (1..=limits::CAPACITY as i32).contains(&value) => value as usize,
            (Some(Number { span, .. }), ..) => {
                return Err(self.report(
                    span,
                    format!("a capacity is from 1 to {}", limits::CAPACITY),
                    "most models need under 10",
                ));
            }
            (None, ListKind::Set, Type::Node(group)) => self.group(*group).most,
            (None, ListKind::Set, Type::Enum(variants)) => variants.len(),
            (None, ..) => {
                let cure = format!("write `{kind}<{}, 8>`", self.program.type_name(&item));
                return Err(self.report(span, format!("this {kind} needs a capacity"), cure));
            }
        };
        Ok(Type::List(Arc::new(List { kind, item, capacity })))
    }
}
