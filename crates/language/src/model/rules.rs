//! A program under one config and set of fixes.

use std::sync::{Arc, OnceLock};

use faultscope_engine::{Config, Fixes, Kind, Properties};

use super::state::{State, Step};
use super::symmetry::Symmetry;
use crate::eval::layout::{Layout, NodeId};
use crate::eval::machine::{Envelope, Machine, Payload};
use crate::eval::routines::Routines;
use crate::program::declarations::{Choice, Meaning, Program};
use crate::program::types::{Cell, Type};
use crate::syntax::ast::Claim;

pub struct Rules {
    pub layout: Arc<Layout>,
    pub quiet: Routines,
    told: OnceLock<Routines>,
    pub symmetry: Symmetry,
    pub start: State,
    /// Every declared step, with each node and choice of arguments, and then each crash and restart.
    pub acts: Vec<Step>,
    /// Those of the system, in settle order.
    pub system_acts: Vec<Step>,
    pub breakable: Properties,
    pub sometimes: Properties,
    pub lossy: bool,
    pub duplicating: bool,
}

impl Rules {
    pub fn new(program: Arc<Program>, config: &Config, fixes: Fixes) -> Rules {
        let layout = Arc::new(Layout::new(program.clone(), config, fixes));
        let quiet = Routines::new(&layout, false);
        let start = Machine::with(&layout, |machine| {
            machine.load(&vec![0; layout.cells]);
            let finished = quiet.initializers.iter().all(|initializer| initializer.run(machine).is_ok());
            let cells = if finished { machine.memory[..layout.cells].to_vec() } else { vec![0; layout.cells] };
            State { cells, failure: machine.failure, ..State::default() }
        });
        let (mut acts, mut system_acts) = (Vec::new(), Vec::new());
        for (index, action) in program.actions.iter().enumerate() {
            let first = acts.len();
            for node in layout.members(action.group) {
                let step = |arguments| Step::Act { action: index as u8, node: node.id, arguments };
                acts.extend(argument_lists(&layout, &action.parameters).into_iter().map(step));
            }
            if program.verbs[index].kind == Kind::System {
                system_acts.extend_from_slice(&acts[first..]);
            }
        }
        let crashing = layout.nodes.iter().filter(|node| layout.group_of(node).crashes);
        acts.extend(crashing.flat_map(|node| [Step::Crash(node.id), Step::Restart(node.id)]));
        let (lossy, duplicating) = (program.verb(Meaning::Drop).is_some(), program.verb(Meaning::Duplicate).is_some());
        let all = Properties::first(program.properties.len());
        let sometimes: Properties =
            all.iter().filter(|property| program.properties[property.0].claim == Claim::Sometimes).collect();
        let breakable = all.without(sometimes);
        Rules {
            symmetry: Symmetry::new(&layout),
            layout,
            quiet,
            told: OnceLock::new(),
            start,
            acts,
            system_acts,
            breakable,
            sometimes,
            lossy,
            duplicating,
        }
    }

    pub fn program(&self) -> &Program {
        &self.layout.program
    }

    /// The code that says what it does. A search never needs it.
    pub fn told(&self) -> &Routines {
        self.told.get_or_init(|| Routines::new(&self.layout, true))
    }

    pub fn name(&self, node: NodeId) -> &str {
        &self.layout.node(node).name
    }

    /// What can be done to a message, with delivering it first.
    pub fn message_steps(&self, envelope: Envelope) -> impl Iterator<Item = Step> + use<> {
        let faults =
            [self.lossy.then_some(Step::Drop(envelope)), self.duplicating.then_some(Step::Duplicate(envelope))];
        [Step::Deliver(envelope)].into_iter().chain(faults.into_iter().flatten())
    }
}

pub fn choices(layout: &Layout, parameter: &Choice) -> Vec<Cell> {
    match &parameter.field.ty {
        Type::Bool => vec![0, 1],
        Type::Enum(variants) => variants.to_vec(),
        Type::Node(group) => layout.members(*group).iter().map(|node| node.number).collect(),
        _ => (parameter.range.0..=parameter.range.1).collect(),
    }
}

fn argument_lists(layout: &Layout, parameters: &[Choice]) -> Vec<Payload> {
    let mut lists = vec![Payload::default()];
    for parameter in parameters {
        let values = choices(layout, parameter);
        let extend = |mut list: Payload| {
            values.iter().map(move |&value| {
                list[parameter.field.offset] = value;
                list
            })
        };
        lists = lists.into_iter().flat_map(extend).collect();
    }
    lists
}
