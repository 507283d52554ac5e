//! What a name stands for.

use std::sync::Arc;

use super::checker::{Checked, Checker, Reported, Typed};
use crate::program::declarations::DOWN;
use crate::program::op::Op;
use crate::program::types::{Cell, Field, GroupId, Type};
use crate::spelling::{nearest, nearest_or_all};
use crate::syntax::ast::Name;

impl Checker<'_> {
    pub fn variable_of(&self, group: GroupId, name: &str) -> Option<Field> {
        self.group(group).variables.iter().map(|variable| &variable.field).find(|field| field.name == name).cloned()
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.stored(name).is_some()
    }

    fn stored(&self, name: &str) -> Option<Typed> {
        if let Some(local) = self.frame.locals.iter().rev().find(|local| local.name == name) {
            return Some(Typed { op: Op::Local(local.slot).read(&local.ty), ty: local.ty.clone() });
        }
        let field = self.variable_of(self.frame.group.filter(|_| !self.frame.is_initializer)?, name)?;
        Some(Typed { op: Op::Own(field.offset).read(&field.ty), ty: field.ty })
    }

    fn configured(&self, name: &str) -> Option<Typed> {
        if let Some(index) = self.program.settings.iter().position(|setting| setting.name == name) {
            return Some(Typed { op: Op::Setting(index), ty: self.program.settings[index].ty.clone() });
        }
        let index = self.file.fixes.iter().position(|fix| fix.name.text == name)?;
        Some(Typed { op: Op::Fix(index), ty: Type::Bool })
    }

    /// The enum value of this name. A variable hides it, unless only the enum value would fit: a node may have both
    /// `role: follower | leader` and `leader: Server?`.
    pub fn variant(&self, name: &str, hint: Option<&Type>) -> Option<Cell> {
        let variant = *self.variants.get(name)?;
        let Some(other) = self.stored(name).or_else(|| self.configured(name)) else { return Some(variant) };
        let is_wanted = matches!(hint.map(Type::required), Some(Type::Enum(variants)) if variants.contains(&variant));
        (is_wanted && !matches!(other.ty.required(), Type::Enum(_))).then_some(variant)
    }

    pub fn name(&mut self, name: &Name, hint: Option<&Type>) -> Checked<Typed> {
        let text = &*name.text;
        if let Some(variant) = self.variant(text, hint) {
            return Ok(Typed { op: Op::Constant(variant), ty: Type::Enum(Arc::new([variant])) });
        }
        if let Some(typed) = self.stored(text).or_else(|| self.configured(text)) {
            return Ok(typed);
        }
        match self.group_named(text) {
            Some(group) if self.group(group).count.is_none() => {
                Ok(Typed { op: Op::Constant(0), ty: Type::Node(group) })
            }
            None if text != "others" => Err(self.unknown_name(name, hint)),
            _ => {
                let cure = format!("go through them, as in `all(n in {text}: ...)`, or name one");
                Err(self.report(name.span, format!("`{text}` is several nodes"), cure))
            }
        }
    }

    fn unknown_name(&mut self, name: &Name, hint: Option<&Type>) -> Reported {
        let text = &*name.text;
        if self.is_excused(text) {
            return Reported;
        }
        let has_it = |group: &GroupId| self.variable_of(*group, text).is_some();
        let owner =
            self.frame.group.filter(has_it).or_else(|| (0..self.program.groups.len()).map(GroupId).find(has_it));
        let known = self.names_in_scope();
        let cure = match (owner.map(|owner| self.group(owner)), hint.map(Type::required)) {
            (Some(_), _) if self.frame.is_initializer => "a first value cannot read a variable".to_owned(),
            (Some(owner), _) if owner.count.is_none() => format!("write `{}.{text}`", owner.name),
            (Some(owner), _) => {
                format!("each `{0}` has one: say whose, as in `all(n in {0}: n.{text} ...)`", owner.name)
            }
            _ if text.split_once('-').is_some_and(|(left, _)| known.contains(&left)) => {
                format!("to subtract, put spaces round the sign: `{}`", text.replace('-', " - "))
            }
            _ if self.file.bounds.iter().any(|bound| bound.name.text == text) => {
                "a bound only limits the search; for a number that the rules read, declare a `config`".to_owned()
            }
            _ if self.function_named(self.frame.group, text).or(self.function_named(None, text)).is_some() => {
                format!("to call it, write `{text}()`")
            }
            (_, Some(Type::Enum(variants))) => nearest_or_all(text, &self.program.variant_names(variants)),
            _ => match nearest(text, &known) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("declare it with `var` or `let`, or list it in a type such as `{text} | other`"),
            },
        };
        self.report(name.span, format!("`{text}` is not known here"), cure)
    }

    fn names_in_scope(&self) -> Vec<&str> {
        let own = self.frame.group.iter().flat_map(|&group| &self.group(group).variables);
        (self.frame.locals.iter().map(|local| &*local.name))
            .chain(own.map(|variable| &*variable.field.name))
            .chain(self.program.settings.iter().map(|setting| &*setting.name))
            .chain(self.file.fixes.iter().map(|fix| &*fix.name.text))
            .chain(self.program.groups.iter().map(|group| &*group.name))
            .chain(self.program.variants.iter().map(String::as_str))
            .chain(["true", "false", "none", "self"])
            .collect()
    }

    /// A variable of the node `node`, which may be another than the running one.
    pub fn node_field(&mut self, node: Op, group: GroupId, name: &Name) -> Checked<Typed> {
        if self.frame.is_initializer {
            return Err(self.report(name.span, "a first value cannot read a variable", "write the value itself"));
        }
        let node = Op::Reach { node: Box::new(node), group, member: name.span };
        let width = self.group(group).width;
        if name.text == "up" {
            return Ok(Typed { op: Op::Member(group, DOWN).element(node, width).load().negated(), ty: Type::Bool });
        }
        let Some(Field { ty, offset, .. }) = self.variable_of(group, &name.text) else {
            let variables = self.group(group).variables.iter().map(|variable| variable.field.name.clone());
            let known: Vec<String> = variables.chain(["up".to_owned()]).collect();
            return Err(self.unknown("variable", name, &known));
        };
        Ok(Typed { op: Op::Member(group, offset).element(node, width).read(&ty), ty })
    }
}
