//! Renames interchangeable nodes into a standard order, so that a search meets each arrangement once.
//!
//! Any renaming is sound, since the checker has shown that no rule depends on these nodes' numbers. The order only
//! decides how much is merged: nodes are sorted by a hash of their own values and, in a tie, of where others
//! mention them.

use std::cell::RefCell;

use super::state::State;
use crate::eval::layout::{Layout, Node, NodeId};
use crate::limits::NODES;
use crate::program::types::{Cell, Field, GroupId, ListKind, NONE, Type};

/// The fields of a node or of a message, by whether a renaming can change them.
struct Split {
    /// For each cell, its weight in a hash; or zero, if a renaming can change it.
    weights: Vec<u32>,
    naming: Vec<Field>,
}

pub struct Symmetry {
    /// Those with several nodes that no rule tells apart.
    groups: Vec<GroupId>,
    /// By group.
    nodes: Vec<Split>,
    messages: Vec<Split>,
}

/// Each node's new id.
type Renaming = [NodeId; NODES];

thread_local! {
    static RENAMED: RefCell<State> = RefCell::default();
}

fn mix(hash: u32, cell: Cell) -> u32 {
    (hash.rotate_left(13) ^ cell as u32).wrapping_add(1).wrapping_mul(0x9e37_79b9)
}

impl Split {
    fn new<'a>(fields: impl Iterator<Item = &'a Field>, width: usize, groups: &[GroupId]) -> Split {
        let names_any = |field: &&Field| field.ty.groups().iter().any(|group| groups.contains(group));
        let naming: Vec<Field> = fields.filter(names_any).cloned().collect();
        let is_plain = |cell: &usize| naming.iter().all(|field| !(field.offset..field.end()).contains(cell));
        let weight = |cell: usize| if is_plain(&cell) { mix(mix(1, cell as Cell), 0) | 1 } else { 0 };
        Split { weights: (0..width).map(weight).collect(), naming }
    }

    #[inline]
    fn hash(&self, seed: u32, cells: &[Cell]) -> u32 {
        let weighted = self.weights.iter().zip(cells).map(|(weight, &cell)| weight.wrapping_mul(cell as u32));
        mix(seed, weighted.fold(0, u32::wrapping_add) as Cell)
    }
}

impl Symmetry {
    pub fn new(layout: &Layout) -> Symmetry {
        let program = &layout.program;
        let is_symmetric = |group: &GroupId| program.group(*group).interchangeable && layout.members(*group).len() > 1;
        let groups: Vec<GroupId> = (0..program.groups.len()).map(GroupId).filter(is_symmetric).collect();
        Symmetry {
            nodes: (program.groups.iter())
                .map(|group| Split::new(group.variables.iter().map(|variable| &variable.field), group.width, &groups))
                .collect(),
            messages: program
                .messages
                .iter()
                .map(|message| Split::new(message.fields.iter(), message.width, &groups))
                .collect(),
            groups,
        }
    }

    /// A hash of the nodes that no renaming changes.
    pub fn fingerprint(&self, layout: &Layout, state: &State) -> u32 {
        let hashes = layout.nodes.iter().map(|node| self.nodes[node.group.0].hash(0, node.of(&state.cells)));
        hashes.fold(0, u32::wrapping_add)
    }

    /// Hands over the state with its nodes in the standard order.
    #[inline]
    pub fn standardized<T>(&self, layout: &Layout, state: &State, take: impl FnOnce(&State) -> T) -> T {
        let Some(renaming) = self.renaming(layout, state) else { return take(state) };
        RENAMED.with_borrow_mut(|renamed| {
            self.rename(layout, state, &renaming, renamed);
            take(renamed)
        })
    }

    /// `None` if the nodes are in order already.
    fn renaming(&self, layout: &Layout, state: &State) -> Option<Renaming> {
        if self.groups.is_empty() {
            return None;
        }
        let signatures = self.signatures(layout, state);
        let mut renaming: Renaming = std::array::from_fn(|id| NodeId(id as u8));
        let mut moved = false;
        for members in self.groups.iter().map(|&group| layout.members(group)) {
            let order = |id: NodeId| (signatures[id.index()], id);
            for node in members {
                let place = members.iter().filter(|other| order(other.id) < order(node.id)).count();
                renaming[node.id.index()] = members[place].id;
                moved |= members[place].id != node.id;
            }
        }
        moved.then_some(renaming)
    }

    fn signatures(&self, layout: &Layout, state: &State) -> [u32; NODES] {
        let mut own = [0; NODES];
        for node in &layout.nodes {
            own[node.id.index()] = self.nodes[node.group.0].hash(node.group.0 as u32, node.of(&state.cells));
        }
        let is_tied = |one: &Node, other: &Node| one.id < other.id && own[one.id.index()] == own[other.id.index()];
        let has_tie = |nodes: &[Node]| nodes.iter().any(|one| nodes.iter().any(|other| is_tied(one, other)));
        if !self.groups.iter().any(|&group| has_tie(layout.members(group))) {
            return own;
        }
        let mut mentions = Mentions { layout, own, signatures: own };
        for node in &layout.nodes {
            mentions.fields(&self.nodes[node.group.0].naming, node.of(&state.cells), own[node.id.index()], node.id);
        }
        for envelope in &state.flight {
            let split = &self.messages[usize::from(envelope.message)];
            let hash = split.hash(envelope.message.into(), &envelope.payload);
            mentions.link(envelope.from, envelope.to, hash);
            mentions.fields(&split.naming, &envelope.payload, hash, envelope.to);
        }
        mentions.signatures
    }

    fn rename(&self, layout: &Layout, state: &State, renaming: &Renaming, renamed: &mut State) {
        let rename_fields = |split: &Split, cells: &mut [Cell]| {
            for field in &split.naming {
                rename_value(layout, &field.ty, &mut cells[field.offset..], renaming);
            }
        };
        renamed.clone_from(state);
        for node in &layout.nodes {
            let new = layout.node(renaming[node.id.index()]);
            let cells = &mut renamed.cells[new.base..new.end];
            cells.copy_from_slice(node.of(&state.cells));
            rename_fields(&self.nodes[node.group.0], cells);
        }
        for envelope in &mut renamed.flight {
            (envelope.from, envelope.to) = (renaming[envelope.from.index()], renaming[envelope.to.index()]);
            rename_fields(&self.messages[usize::from(envelope.message)], &mut envelope.payload);
        }
        if layout.program.ordered {
            renamed.flight.sort_by_key(|envelope| (envelope.from, envelope.to));
        } else {
            renamed.flight.sort_unstable();
        }
    }
}

struct Mentions<'a> {
    layout: &'a Layout,
    own: [u32; NODES],
    signatures: [u32; NODES],
}

impl Mentions<'_> {
    #[inline]
    fn link(&mut self, from: NodeId, to: NodeId, how: u32) {
        let how = mix(how, (from == to).into());
        for (node, other, end) in [(from, to, 1), (to, from, 2)] {
            let signature = &mut self.signatures[node.index()];
            *signature = signature.wrapping_add(mix(mix(how, end), self.own[other.index()] as Cell));
        }
    }

    #[inline]
    fn fields(&mut self, fields: &[Field], cells: &[Cell], how: u32, holder: NodeId) {
        for field in fields {
            self.value(&field.ty, &cells[field.offset..], mix(how, field.offset as Cell), holder);
        }
    }

    /// `how` is a hash of the way to this value.
    fn value(&mut self, ty: &Type, cells: &[Cell], how: u32, holder: NodeId) {
        match ty.required() {
            _ if ty.is_optional() && cells[0] == NONE => {}
            Type::Node(group) => self.link(holder, self.layout.member(*group, cells[0]).id, how),
            Type::Record(record) => self.fields(&record.fields, cells, how, holder),
            Type::List(list) => {
                for (index, item) in list.items(cells).enumerate() {
                    let place = if list.kind == ListKind::Set { 0 } else { index as Cell };
                    self.value(&list.item, item, mix(how, place), holder);
                }
            }
            Type::Map(map) => {
                for (key, value) in self.layout.members(map.key).iter().zip(cells.chunks(map.value.width())) {
                    let is_number = matches!(map.value.required(), Type::Int | Type::Bool | Type::Enum(_));
                    self.link(holder, key.id, mix(how, if is_number { value[0] } else { 0 }));
                    self.value(&map.value, value, mix(how, self.own[key.id.index()] as Cell), holder);
                }
            }
            _ => {}
        }
    }
}

/// The value is at the start of `cells`.
fn rename_value(layout: &Layout, ty: &Type, cells: &mut [Cell], renaming: &Renaming) {
    let new_number = |group, number| layout.node(renaming[layout.member(group, number).id.index()]).number;
    match ty.required() {
        _ if ty.is_optional() && cells[0] == NONE => {}
        Type::Node(group) => cells[0] = new_number(*group, cells[0]),
        Type::Record(record) => {
            for field in &record.fields {
                rename_value(layout, &field.ty, &mut cells[field.offset..], renaming);
            }
        }
        Type::List(list) => {
            let (width, length) = (list.item.width(), cells[0] as usize);
            let items = &mut cells[1..][..length * width];
            for item in items.chunks_mut(width) {
                rename_value(layout, &list.item, item, renaming);
            }
            if list.kind == ListKind::Set && width == 1 {
                items.sort_unstable();
            } else if list.kind == ListKind::Set {
                let mut sorted: Vec<&[Cell]> = items.chunks(width).collect();
                sorted.sort_unstable();
                let sorted = sorted.concat();
                items.copy_from_slice(&sorted);
            }
        }
        Type::Map(map) => {
            let width = map.value.width();
            let old = cells[..layout.members(map.key).len() * width].to_vec();
            for (number, value) in old.chunks(width).enumerate() {
                let entry = &mut cells[new_number(map.key, number as Cell) as usize * width..][..width];
                entry.copy_from_slice(value);
                rename_value(layout, &map.value, entry, renaming);
            }
        }
        _ => {}
    }
}
