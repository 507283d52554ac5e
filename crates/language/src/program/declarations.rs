//! What a model declares, with every name resolved.

use std::collections::BTreeSet;

use faultscope_engine::Kind;

use super::op::{Op, Template};
use super::types::{Cell, Field, GroupId, Type};
use crate::diagnostic::Span;
use crate::spelling::shortened;
use crate::syntax::ast::Claim;

/// A node's first cell is 1 while it is down.
pub const DOWN: usize = 0;
const LONGEST_EXCERPT: usize = 200;

#[derive(Default)]
pub struct Program {
    pub source: String,
    pub settings: Vec<Setting>,
    pub ordered: bool,
    /// Where the network is declared.
    pub network: Span,
    pub verbs: Vec<Verb>,
    pub variants: Vec<String>,
    pub messages: Vec<Message>,
    pub groups: Vec<Group>,
    /// Who sends to whom, or uses whom directly.
    pub routes: BTreeSet<(GroupId, GroupId)>,
    pub actions: Vec<Action>,
    pub handlers: Vec<Handler>,
    /// Each comes after those that it calls.
    pub functions: Vec<Function>,
    pub properties: Vec<Property>,
    pub local_cells: usize,
    /// Operations, counted once for each node that has them.
    pub code_size: u64,
}

pub struct Setting {
    pub name: String,
    pub ty: Type,
    /// An enum's variants have the default first, and count from 0.
    pub default: u32,
    pub min: u32,
    pub max: u32,
}

/// The first word of a step.
pub struct Verb {
    pub name: String,
    pub kind: Kind,
    pub bound: Option<String>,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Action(u8),
    Deliver,
    Drop,
    Duplicate,
    Crash,
    Restart,
}

pub struct Message {
    pub name: String,
    pub fields: Vec<Field>,
    pub width: usize,
}

/// The nodes of one `node` declaration.
pub struct Group {
    pub name: String,
    /// `None` for a single node, whose name has no number.
    pub count: Option<Count>,
    /// How many there are at the largest config.
    pub most: usize,
    pub variables: Vec<Variable>,
    /// The cells of one node.
    pub width: usize,
    pub crashes: bool,
    pub on_restart: Option<Body>,
    /// Whether no rule can tell its nodes apart by their numbers.
    pub interchangeable: bool,
}

#[derive(Clone, Copy)]
pub enum Count {
    Fixed(usize),
    Setting(usize),
}

pub struct Variable {
    pub field: Field,
    pub durable: bool,
    /// Stores its first value.
    pub initialize: Op,
}

#[derive(Clone)]
pub struct Body {
    pub statements: Vec<Op>,
    /// How many statements must run to know that no `require` fails.
    pub guards: usize,
    /// The local where its parameters start.
    pub parameters: usize,
    /// The fuel for all but its loops' rounds and its calls.
    pub cost: u32,
    pub span: Span,
}

pub struct Action {
    pub group: GroupId,
    pub parameters: Vec<Choice>,
    pub body: Body,
}

/// A step's parameter.
pub struct Choice {
    pub field: Field,
    /// The ends of an int's range.
    pub range: (Cell, Cell),
}

pub struct Handler {
    pub group: GroupId,
    pub message: usize,
    /// The group whose messages it takes, if not every group's.
    pub sender: Option<GroupId>,
    /// Its parameters are the sender and then the payload.
    pub body: Body,
}

pub struct Function {
    pub group: Option<GroupId>,
    pub body: Body,
    /// Whether it assigns or sends, which a node that is down cannot do.
    pub changes: bool,
    /// A short expression that only reads, which is built into its callers.
    pub is_tiny: bool,
}

pub struct Property {
    pub id: String,
    pub label: String,
    pub failure: String,
    pub claim: Claim,
    pub body: Body,
    pub alarm: Option<Template>,
}

impl Program {
    pub fn group(&self, group: GroupId) -> &Group {
        &self.groups[group.0]
    }

    pub fn verb(&self, meaning: Meaning) -> Option<usize> {
        self.verbs.iter().position(|verb| verb.meaning == meaning)
    }

    /// A stretch of the source, on one line and without its comments.
    pub fn excerpt(&self, span: Span) -> String {
        let code = self.source[span.range()].lines().filter_map(|line| line.split('#').next()?.split("//").next());
        shortened(code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "), LONGEST_EXCERPT)
    }

    /// A type as a model would write it.
    pub fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Int => "int".to_owned(),
            Type::Bool => "bool".to_owned(),
            Type::Enum(variants) => self.variant_names(variants).join(" | "),
            Type::Node(group) => self.group(*group).name.clone(),
            Type::Optional(inner) => format!("{}?", self.type_name(inner)),
            Type::Record(record) => record.name.clone(),
            Type::List(list) => format!("{}<{}, {}>", list.kind, self.type_name(&list.item), list.capacity),
            Type::Map(map) => format!("map<{}, {}>", self.group(map.key).name, self.type_name(&map.value)),
            Type::None => "none".to_owned(),
            Type::Nothing => "nothing".to_owned(),
        }
    }

    pub fn variant_names(&self, variants: &[Cell]) -> Vec<&str> {
        variants.iter().map(|&variant| self.variants[variant as usize].as_str()).collect()
    }
}

impl Group {
    /// What steps and sentences call the node at `index`.
    pub fn node_name(&self, index: usize) -> String {
        let name = self.name.to_ascii_lowercase();
        if self.count.is_some() { format!("{name}{}", index + 1) } else { name }
    }
}
