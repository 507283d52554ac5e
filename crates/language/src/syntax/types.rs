//! The grammar of types and parameters.

use super::ast::{Parameter, Type, TypeShape};
use super::parser::{Parsed, Parser};
use super::token::Kind;

impl Parser<'_> {
    pub fn parameters(&mut self) -> Parsed<Vec<Parameter>> {
        self.bracketed(|parser| {
            let name = parser.name()?;
            parser.expect(":")?;
            Ok(Parameter { name, ty: parser.ty()? })
        })
    }

    pub fn ty(&mut self) -> Parsed<Type> {
        let start = self.peek().span;
        let shape = self.nested(Self::type_shape)?;
        let ty = Type { shape, span: start.to(self.last_span()) };
        if self.eat("?") {
            return Ok(Type { shape: TypeShape::Optional(Box::new(ty)), span: start.to(self.last_span()) });
        }
        Ok(ty)
    }

    fn type_shape(&mut self) -> Parsed<TypeShape> {
        if self.peek().kind == Kind::Number || self.at("-") {
            let low = self.number()?.value;
            self.expect("..")?;
            return Ok(TypeShape::Range(low, self.number()?.value));
        }
        if self.peek().kind != Kind::Word || self.peek().starts_line {
            return Err(self.expected("a type"));
        }
        if self.ahead(1).text == "|" {
            let variants = self.names("|")?;
            self.variants.extend(variants.iter().cloned());
            return Ok(TypeShape::Enum(variants));
        }
        let name = self.name()?;
        let (mut arguments, mut capacity) = (Vec::new(), None);
        if self.eat("<") {
            arguments.push(self.ty()?);
            if self.eat(",") {
                if self.peek().kind == Kind::Number && self.ahead(1).text != ".." {
                    capacity = Some(self.number()?);
                } else {
                    arguments.push(self.ty()?);
                }
            }
            self.expect(">")?;
        }
        Ok(TypeShape::Named { name, arguments, capacity })
    }
}
