//! Which nodes there are under one config, and where their cells lie.

use std::sync::Arc;

use faultscope_engine::{Config, Fixes};

use crate::program::declarations::{Count, DOWN, Group, Program};
use crate::program::types::{Cell, GroupId, Type};

/// A node's place among all the nodes, which is also its card and its lifeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u8);

impl NodeId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub struct Node {
    pub id: NodeId,
    pub name: String,
    pub group: GroupId,
    /// Its index in its group, which is how a value names it.
    pub number: Cell,
    pub base: usize,
    pub end: usize,
}

pub struct Layout {
    pub program: Arc<Program>,
    pub settings: Vec<Cell>,
    pub fixes: Fixes,
    pub nodes: Vec<Node>,
    /// Where each group starts in `nodes`, and then the end.
    starts: Vec<usize>,
    /// The cells of a state. The locals come after them.
    pub cells: usize,
}

impl Layout {
    pub fn new(program: Arc<Program>, config: &Config, fixes: Fixes) -> Layout {
        let settings = program.settings.iter().map(|setting| match (&setting.ty, config.number(&setting.name)) {
            (Type::Enum(variants), choice) => variants[choice as usize],
            (_, number) => number as Cell,
        });
        let settings: Vec<Cell> = settings.collect();
        let (mut nodes, mut starts, mut cells) = (Vec::new(), vec![0], 0);
        for (index, group) in program.groups.iter().enumerate() {
            let count = match group.count {
                Some(Count::Setting(setting)) => settings[setting] as usize,
                _ => group.most,
            };
            for number in 0..count {
                let (id, name, end) = (NodeId(nodes.len() as u8), group.node_name(number), cells + group.width);
                nodes.push(Node { id, name, group: GroupId(index), number: number as Cell, base: cells, end });
                cells = end;
            }
            starts.push(nodes.len());
        }
        Layout { program, settings, fixes, nodes, starts, cells }
    }

    pub fn members(&self, group: GroupId) -> &[Node] {
        &self.nodes[self.starts[group.0]..self.starts[group.0 + 1]]
    }

    pub fn member(&self, group: GroupId, number: Cell) -> &Node {
        &self.members(group)[number as usize]
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn group_of(&self, node: &Node) -> &Group {
        self.program.group(node.group)
    }
}

impl Node {
    pub fn of<'a>(&self, cells: &'a [Cell]) -> &'a [Cell] {
        &cells[self.base..self.end]
    }

    pub fn is_down(&self, cells: &[Cell]) -> bool {
        cells[self.base + DOWN] != 0
    }
}
