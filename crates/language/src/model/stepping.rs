//! Whether a step can happen, what it does, and what holds afterwards.

use faultscope_engine::{Kind, Properties, PropertyId};

use super::rules::Rules;
use super::state::{Memo, Refusal, State, Step};
use crate::diagnostic::Span;
use crate::eval::machine::{Cause, Envelope, Failure, Machine, Stop};
use crate::eval::routines::{Routines, Rule};
use crate::limits;
use crate::program::declarations::{DOWN, Handler};

impl Rules {
    /// The code that a step runs, if it runs any.
    #[inline(always)]
    pub fn rule<'r>(&self, routines: &'r Routines, step: &Step) -> Option<&'r Rule> {
        let node = self.layout.node(step.node());
        match step {
            Step::Act { action, .. } => Some(&routines.actions[usize::from(*action)][node.number as usize]),
            Step::Deliver(envelope) => Some(&routines.handlers[self.handler(envelope)?][node.number as usize]),
            Step::Restart(node) => routines.restarts[node.index()].as_ref(),
            _ => None,
        }
    }

    fn handler(&self, envelope: &Envelope) -> Option<usize> {
        let (sender, receiver) = (self.layout.node(envelope.from).group, self.layout.node(envelope.to).group);
        let takes = |handler: &Handler| {
            (handler.group, handler.message) == (receiver, envelope.message.into())
                && handler.sender.is_none_or(|only| only == sender)
        };
        self.program().handlers.iter().position(takes)
    }

    /// Hands a rule its arguments.
    #[inline(always)]
    pub fn prepare(&self, machine: &mut Machine, rule: &Rule, step: &Step) {
        match step {
            Step::Act { arguments, .. } => {
                machine.memory[rule.parameters..][..arguments.len()].copy_from_slice(arguments)
            }
            Step::Deliver(Envelope { from, payload, .. }) => {
                machine.memory[rule.parameters] = self.layout.node(*from).number;
                machine.memory[rule.parameters + 1..][..payload.len()].copy_from_slice(payload);
            }
            _ => machine.memory[self.layout.node(step.node()).base + DOWN] = 0,
        }
    }

    /// The conditions that every model shares.
    #[inline(always)]
    fn is_possible(&self, state: &State, step: &Step) -> Result<(), Refusal> {
        if let Some(envelope) = step.envelope() {
            let index = state.position(envelope).ok_or(Refusal::NotInFlight)?;
            if self.program().ordered && state.ahead_of(index).is_some() {
                return Err(Refusal::Behind);
            }
        }
        match (step, self.layout.node(step.node()).is_down(&state.cells)) {
            (Step::Restart(_), false) => Err(Refusal::Up),
            (Step::Act { .. } | Step::Deliver(_) | Step::Crash(_), true) => Err(Refusal::Down),
            _ => Ok(()),
        }
    }

    /// A step that meets an error is allowed, so that taking it reports the error.
    #[inline(always)]
    pub fn allows(&self, state: &State, step: &Step) -> Result<(), Refusal> {
        if state.failure.is_some() {
            return Ok(());
        }
        self.is_possible(state, step)?;
        match self.rule(&self.quiet, step) {
            Some(rule) if rule.preconditions.iter().all(|test| test.passes(&state.cells)) => {
                self.rehearse(state, step, rule)
            }
            Some(_) => Err(Refusal::Required),
            None => Ok(()),
        }
    }

    /// Runs as much of a rule as may refuse, on a copy of the state.
    fn rehearse(&self, state: &State, step: &Step, rule: &Rule) -> Result<(), Refusal> {
        let must_change =
            matches!(step, Step::Act { action, .. } if self.program().verbs[usize::from(*action)].kind == Kind::System);
        let Some(routine) = (if must_change { Some(&rule.body) } else { rule.guard.as_ref() }) else { return Ok(()) };
        Machine::with(&self.layout, |machine| {
            machine.load(&state.cells);
            self.prepare(machine, rule, step);
            match routine.run(machine) {
                Err(Stop::Refused) => Err(Refusal::Required),
                Ok(_) if must_change && machine.outbox.is_empty() && machine.memory.starts_with(&state.cells) => {
                    Err(Refusal::Idle)
                }
                _ => Ok(()),
            }
        })
    }

    #[inline]
    pub fn take(&self, state: &mut State, step: &Step) {
        if state.failure.is_some() {
            return;
        }
        state.memo = Memo::default();
        let index = step.envelope().and_then(|envelope| state.position(envelope));
        match (step, index) {
            (Step::Deliver(_) | Step::Drop(_), Some(index)) => _ = state.flight.remove(index),
            (Step::Duplicate(envelope), Some(index)) => state.flight.insert(index, *envelope),
            (Step::Crash(node), _) => {
                let node = self.layout.node(*node);
                for variable in self.layout.group_of(node).variables.iter().filter(|variable| !variable.durable) {
                    let cells = node.base + variable.field.offset..node.base + variable.field.end();
                    state.cells[cells.clone()].copy_from_slice(&self.start.cells[cells]);
                }
                state.cells[node.base + DOWN] = 1;
            }
            (Step::Restart(node), _) => state.cells[self.layout.node(*node).base + DOWN] = 0,
            _ => {}
        }
        if let Some(rule) = self.rule(&self.quiet, step) {
            Machine::with(&self.layout, |machine| {
                machine.load(&state.cells);
                self.prepare(machine, rule, step);
                if rule.body.run(machine).is_ok() {
                    state.cells.copy_from_slice(&machine.memory[..self.layout.cells]);
                    for &envelope in &machine.outbox {
                        state.post(envelope, self.program().ordered);
                    }
                }
                state.failure = machine.failure;
            });
        }
        if state.flight.len() > limits::IN_FLIGHT {
            state.failure = Some(Failure { span: self.span(step), cause: Cause::Crowded });
        }
    }

    /// Where a step is declared.
    pub fn span(&self, step: &Step) -> Span {
        self.rule(&self.quiet, step).map_or(self.program().network, |rule| rule.body.span)
    }

    /// Settle order: deliveries by sender and receiver, and then each `step` as it is declared.
    pub fn first_system_step(&self, state: &State) -> Option<Step> {
        let is_enabled = |step: &Step| state.failure.is_none() && self.allows(state, step).is_ok();
        *state.memo.next.get_or_init(|| {
            Machine::charge(state.flight.len() + self.system_acts.len());
            let delivery = state.flight.iter().map(|&envelope| Step::Deliver(envelope)).find(is_enabled);
            delivery.or_else(|| self.system_acts.iter().find(|step| is_enabled(step)).copied())
        })
    }

    /// The properties whose condition is true.
    pub fn holding(&self, state: &State) -> Result<Properties, Failure> {
        if let Some(failure) = state.failure {
            return Err(failure);
        }
        *state.memo.holding.get_or_init(|| {
            Machine::with(&self.layout, |machine| {
                machine.load(&state.cells);
                let judges = self.quiet.properties.iter().enumerate();
                let holding = judges
                    .filter(|(_, judge)| judge.condition.run(machine) == Ok(1))
                    .map(|(index, _)| PropertyId(index))
                    .collect();
                machine.failure.map_or(Ok(holding), Err)
            })
        })
    }
}
