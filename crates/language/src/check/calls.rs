//! Calls of a model's own functions, and the making of records.

use faultscope_engine::words::count;

use super::checker::{Callee, Checked, Checker, Progress, Reported, Typed};
use crate::diagnostic::Span;
use crate::program::op::Op;
use crate::program::types::{Field, GroupId, Type};
use crate::syntax::ast::{self, Expr, Name, Shape};

impl<'a> Checker<'a> {
    fn functions_of(&self, group: Option<GroupId>) -> &'a [ast::Function] {
        group.map_or(&self.file.functions, |group| &self.file.nodes[group.0].functions)
    }

    pub fn function_named(&self, group: Option<GroupId>, name: &str) -> Option<&'a ast::Function> {
        self.functions_of(group).iter().find(|function| function.name.text == name)
    }

    pub fn call(&mut self, receiver: Option<&Expr>, name: &Name, arguments: &[Expr], span: Span) -> Checked<Typed> {
        if let Some(receiver) = receiver {
            return self.method(receiver, name, arguments, span);
        }
        for group in [self.frame.group, None] {
            if let Some(function) = self.function_named(group, &name.text) {
                let callee = self.callee_for(group, function, name)?;
                return self.invoke(&callee, group.map_or(Op::NOTHING, |_| Op::This), name, arguments);
            }
        }
        if let Some(Type::Record(record)) = self.types.get(&*name.text).cloned() {
            let ty = Type::Record(record.clone());
            let local = self.allocate(ty.width(), span)?;
            let mut steps = self.store_arguments(name, arguments, &record.fields, local)?;
            steps.extend([Op::Clear { local, width: 1 }, Op::Local(local)]);
            return Ok(Typed { op: Op::Sequence(steps), ty });
        }
        let declared = self.functions_of(self.frame.group).iter().chain(&self.file.functions);
        self.built_in(name, arguments, declared.map(|function| &*function.name.text))
    }

    fn method(&mut self, receiver: &Expr, name: &Name, arguments: &[Expr], span: Span) -> Checked<Typed> {
        let typed = self.unwatched(receiver, None)?;
        let group = match typed.ty.required() {
            Type::Node(group) => *group,
            Type::List(list) => return self.change_list(receiver, list, name, arguments, span),
            other => {
                let cause = format!("`{}` has no functions", self.program.type_name(other));
                return Err(self.report(name.span, cause, "only a node, a log, a queue or a set has them"));
            }
        };
        let known: Vec<&str> = self.functions_of(Some(group)).iter().map(|function| &*function.name.text).collect();
        let function = &self.functions_of(Some(group))[self.find("function", name, &known)?];
        let callee = self.callee_for(Some(group), function, name)?;
        // A node that is down cannot answer.
        self.frame.refusals += usize::from(callee.changes && self.group(group).crashes);
        if matches!(receiver.shape, Shape::This) {
            return self.invoke(&callee, Op::This, name, arguments);
        }
        self.program.routes.extend(self.frame.group.map(|own| (own, group)));
        let node = Box::new(self.present(typed, receiver.span).op);
        let node = Op::Reach { node, group, member: name.span };
        if arguments.is_empty() {
            return self.invoke(&callee, node, name, arguments);
        }
        let (slot, store) = self.spill(node, &Type::Int, span)?;
        let Typed { op, ty } = self.invoke(&callee, Op::Local(slot).load(), name, arguments)?;
        Ok(Typed { op: Op::Sequence(vec![store, op]), ty })
    }

    fn callee_for(&mut self, group: Option<GroupId>, function: &'a ast::Function, name: &Name) -> Checked<Callee> {
        if self.frame.is_initializer {
            return Err(self.report(name.span, "a first value cannot call a function", "write the value itself"));
        }
        match self.function(group, function) {
            Progress::Done(callee) => self.nested(name.span, callee.depth, |_| Ok(callee)),
            Progress::Failed => Err(Reported),
            Progress::Begun => Err(self.report(
                name.span,
                format!("`{}` calls itself, here or by way of another", name.text),
                "use a `for` loop",
            )),
        }
    }

    fn invoke(&mut self, callee: &Callee, receiver: Op, name: &Name, arguments: &[Expr]) -> Checked<Typed> {
        if callee.changes || callee.refuses {
            self.effect(name.span)?;
        }
        self.frame.changes |= callee.changes;
        self.frame.refusals += usize::from(callee.refuses);
        let calls = self.frame.calls;
        let values = self.arguments(name, arguments, &callee.parameters)?;
        let (mut steps, mut last) = (Vec::new(), Vec::new());
        for (mut value, Field { ty, offset, .. }) in values.into_iter().zip(&callee.parameters) {
            // A call among the arguments might overwrite the parameters that are already set.
            if self.frame.calls > calls {
                let (slot, store) = self.spill(value, ty, name.span)?;
                steps.push(store);
                value = Op::Local(slot).read(ty);
            }
            last.push(Op::Local(*offset).write(value, ty));
        }
        self.frame.calls += 1;
        let function = &self.program.functions[callee.index];
        self.frame.cost += if function.is_tiny { function.body.cost } else { 0 };
        steps.append(&mut last);
        let call = Op::Call { function: callee.index, receiver: Box::new(receiver), span: name.span };
        if callee.result.is_scalar() {
            steps.push(call);
        } else {
            let (slot, store) = self.spill(call, &callee.result, name.span)?;
            steps.extend([store, Op::Local(slot)]);
        }
        Ok(Typed { op: Op::Sequence(steps), ty: callee.result.clone() })
    }

    fn arguments(&mut self, name: &Name, arguments: &[Expr], fields: &[Field]) -> Checked<Vec<Op>> {
        if arguments.len() != fields.len() {
            let names: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
            let cause =
                format!("`{}` takes {}, not {}", name.text, count(names.len() as u64, "value"), arguments.len());
            return Err(self.report(name.span, cause, format!("write `{}({})`", name.text, names.join(", "))));
        }
        let values: Vec<Checked<Op>> =
            arguments.iter().zip(fields).map(|(value, field)| self.expect(value, &field.ty)).collect();
        self.charge(fields.iter().map(|field| field.ty.width()).sum());
        values.into_iter().collect()
    }

    /// Stores each argument at its field's offset from `local`.
    pub fn store_arguments(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        fields: &[Field],
        local: usize,
    ) -> Checked<Vec<Op>> {
        let values = self.arguments(name, arguments, fields)?.into_iter().zip(fields);
        Ok(values.map(|(value, field)| Op::Local(local + field.offset).write(value, &field.ty)).collect())
    }
}
