//! Nodes and their variables.

use super::checker::{Checked, Checker, Frame, Typed};
use crate::limits;
use crate::program::declarations::{Count, DOWN, Group, Variable};
use crate::program::op::Op;
use crate::program::types::{Field, GroupId, Type};
use crate::syntax::ast::{self, Expr, Name, Shape};

impl Checker<'_> {
    pub fn groups(&mut self) {
        let file = self.file;
        let mut names = Vec::new();
        for node in &file.nodes {
            let count = node.count.as_ref().map(|count| self.count(count).unwrap_or(Count::Fixed(1)));
            let most = match count {
                Some(Count::Fixed(count)) => count,
                Some(Count::Setting(setting)) => self.program.settings[setting].max as usize,
                None => 1,
            };
            let group = Group {
                name: node.name.text.clone(),
                count,
                most: most.min(limits::NODES),
                variables: Vec::new(),
                width: DOWN + 1,
                crashes: false,
                on_restart: None,
                interchangeable: true,
            };
            if names.len() <= limits::NODES && names.len() + most > limits::NODES {
                self.over_limit(
                    node.name.span,
                    limits::NODES,
                    "nodes, at the largest config",
                    "three of a kind find most bugs",
                );
            }
            names.extend((0..group.most).map(|index| Name { text: group.node_name(index), span: node.name.span }));
            self.program.groups.push(group);
        }
        self.distinct(&names);
        for name in file.crashes.iter().flat_map(|crashes| &crashes.nodes) {
            if let Ok(group) = self.find_group(name) {
                self.program.groups[group.0].crashes = true;
            }
        }
    }

    fn count(&mut self, count: &Expr) -> Checked<Count> {
        match &count.shape {
            &Shape::Number(count) if count > 0 => return Ok(Count::Fixed(count as usize)),
            Shape::Name(name) => {
                let known: Vec<String> = self.program.settings.iter().map(|setting| setting.name.clone()).collect();
                let index = self.find("config", name, &known)?;
                let setting = &self.program.settings[index];
                if setting.ty == Type::Int && setting.min > 0 {
                    return Ok(Count::Setting(index));
                }
            }
            _ => {}
        }
        let cure = "write a number, or a config such as `config clients: 2..4 = 2`";
        Err(self.report(count.span, "the number of nodes must be at least 1", cure))
    }

    pub fn variables(&mut self) {
        let file = self.file;
        let mut cells = 0;
        for (index, node) in file.nodes.iter().enumerate() {
            let outer = file.configs.iter().map(|config| &config.name).chain(file.fixes.iter().map(|fix| &fix.name));
            let outer = outer.take(2 * faultscope_engine::limits::MAX_MEMBERS);
            self.distinct(outer.chain(node.variables.iter().map(|variable| &variable.name)));
            for variable in &node.variables {
                let checked = self.variable(GroupId(index), variable);
                let Some(checked) = self.declared(&variable.name, checked) else { continue };
                let group = &mut self.program.groups[index];
                let before = cells;
                cells += checked.field.ty.width() * group.most;
                group.width = checked.field.end();
                group.variables.push(checked);
                if before <= limits::STATE_CELLS && cells > limits::STATE_CELLS {
                    self.over_limit(
                        variable.name.span,
                        limits::STATE_CELLS,
                        "values in the state",
                        "use smaller collections",
                    );
                }
            }
        }
    }

    fn variable(&mut self, group: GroupId, variable: &ast::Variable) -> Checked<Variable> {
        let name = &variable.name;
        if name.text == "up" {
            return Err(self.report(
                name.span,
                "every node has `up`, which is false after a crash",
                "choose another name",
            ));
        }
        let reads_only = Some("a first value");
        self.frame = Frame { group: Some(group), reads_only, is_initializer: true, ..Frame::default() };
        let interchangeable: Vec<bool> = self.program.groups.iter().map(|group| group.interchangeable).collect();
        let Typed { op, ty } = self.declared_value(name, variable.ty.as_ref(), variable.initial.as_ref())?;
        // The start may favour a node and leave the rules even-handed, unless a crash goes back to it.
        if variable.durable || !self.group(group).crashes {
            for (group, before) in self.program.groups.iter_mut().zip(interchangeable) {
                group.interchangeable = before;
            }
        }
        self.count_code(name.span);
        let offset = self.group(group).width;
        let initialize = Op::Own(offset).write(op, &ty);
        Ok(Variable { field: Field { name: name.text.clone(), ty, offset }, durable: variable.durable, initialize })
    }

    /// What a `var` or a `let` starts as.
    pub fn declared_value(&mut self, name: &Name, ty: Option<&ast::Type>, value: Option<&Expr>) -> Checked<Typed> {
        let ty = ty.map(|ty| self.ty(ty)).transpose()?;
        let inferred = match (ty, value) {
            (Some(ty), Some(value)) => return Ok(Typed { op: self.expect(value, &ty)?, ty }),
            (Some(ty), None) => return Ok(Typed { op: self.default_value(&ty, name.span)?, ty }),
            (None, Some(value)) => Some(self.value(value, None)?),
            (None, None) => None,
        };
        let is_clear = |ty: &Type| match ty {
            Type::None | Type::Nothing => false,
            Type::Enum(variants) => variants.len() > 1,
            _ => true,
        };
        inferred.filter(|typed| is_clear(&typed.ty)).ok_or_else(|| {
            let cure = format!("write it, as in `{0}: int`, `{0}: Client?` or `{0}: idle | busy`", name.text);
            self.report(name.span, format!("the type of `{}` is not clear", name.text), cure)
        })
    }
}
