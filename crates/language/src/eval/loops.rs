//! Loops and folds. A fold looks at every item, so that the order of nodes never decides whether it meets an error.

use std::sync::Arc;

use super::code::{Builder, Code};
use super::machine::{Cause, Flow, Machine, Stop};
use crate::diagnostic::Span;
use crate::program::op::{Fold, Loop, Source};
use crate::program::types::{Cell, NONE};

/// The most fuel for one round of a loop that is built once for each node.
const WORTH_UNROLLING: u32 = 64;

/// What any fold needs to know of the values so far.
struct Tally {
    rounds: i64,
    sum: i64,
    least: Cell,
    most: Cell,
}

impl Tally {
    const EMPTY: Tally = Tally { rounds: 0, sum: 0, least: Cell::MAX, most: NONE };

    #[inline(always)]
    fn add(&mut self, value: Cell) {
        self.rounds += 1;
        self.sum += i64::from(value);
        (self.least, self.most) = (self.least.min(value), self.most.max(value));
    }

    #[inline(always)]
    fn result(&self, fold: Fold) -> Result<Cell, Cause> {
        match fold {
            Fold::Each => Ok(0),
            Fold::Any => Ok((self.sum > 0).into()),
            Fold::All => Ok((self.sum == self.rounds).into()),
            Fold::Min => Ok(if self.rounds == 0 { NONE } else { self.least }),
            Fold::Max => Ok(self.most),
            Fold::Count | Fold::Sum => Cell::try_from(self.sum).ok().filter(|&sum| sum != NONE).ok_or(Cause::Overflow),
        }
    }
}

enum Items {
    /// From `low` to `high`, less `skip`.
    Numbers {
        low: Code,
        high: Code,
        skip: Cell,
    },
    Cells {
        list: Code,
        width: usize,
    },
}

struct Rounds {
    items: Items,
    slot: usize,
    filter: Code,
    body: Code,
    cost: u32,
    span: Span,
}

impl Builder<'_> {
    pub fn each(&self, each: &Loop) -> Code {
        if let Source::Nodes { group, skip_self } = each.source
            && self.unrolled.is_none()
            && each.cost <= WORTH_UNROLLING
            && self.expands()
        {
            let numbers = self.layout.members(group).iter().map(|node| node.number);
            return self.unroll(each, numbers.filter(|&number| !skip_self || number != self.own().number));
        }
        let items = match &each.source {
            Source::Range(low, high) => Items::Numbers { low: self.code(low), high: self.code(high), skip: NONE },
            Source::Nodes { group, skip_self } => Items::Numbers {
                low: Code::Constant(0),
                high: Code::Constant(self.layout.members(*group).len() as Cell - 1),
                skip: if *skip_self { self.own().number } else { NONE },
            },
            Source::Items { list, ty } => Items::Cells { list: self.code(list), width: ty.item.width() },
        };
        let filter = each.filter.as_ref().map_or(Code::Constant(1), |filter| self.code(filter));
        let Loop { fold, cost, span, .. } = *each;
        let rounds =
            Arc::new(Rounds { items, slot: self.local(each.item), filter, body: self.code(&each.body), cost, span });
        if self.narrates && fold != Fold::Each {
            return Code::new(move |machine| rounds.told_fold(fold, machine));
        }
        Code::new(move |machine| rounds.fold(fold, machine))
    }

    /// With the node known in each round, its variables have constant addresses.
    fn unroll(&self, each: &Loop, numbers: impl Iterator<Item = Cell>) -> Code {
        let round = |number| {
            let builder = Builder { unrolled: Some((each.item, number)), ..*self };
            (each.filter.as_ref().map_or(Code::Constant(1), |filter| builder.code(filter)), builder.code(&each.body))
        };
        let rounds: Vec<(Code, Code)> = numbers.map(round).collect();
        let Loop { fold, cost, span, .. } = *each;
        Code::new(move |machine| {
            machine.burn(cost * rounds.len() as u32, span)?;
            let mut tally = Tally::EMPTY;
            for (filter, body) in &rounds {
                if filter.holds(machine)? {
                    tally.add(body.run(machine)?);
                }
            }
            tally.result(fold).map_err(|cause| machine.fail(cause, span))
        })
    }
}

impl Rounds {
    /// Hands over the body's value for each item that passes the filter.
    #[inline(always)]
    fn run(&self, machine: &mut Machine, mut take: impl FnMut(&mut Machine, Cell)) -> Result<(), Stop> {
        let (first, last, skip, list) = match &self.items {
            Items::Numbers { low, high, skip } => (low.run(machine)?, high.run(machine)?, *skip, None),
            Items::Cells { list, width } => {
                let list = list.address(machine)?;
                (0, machine.memory[list] - 1, NONE, Some((list + 1, *width)))
            }
        };
        for index in (first..=last).filter(|&index| index != skip) {
            machine.burn(self.cost, self.span)?;
            match list {
                Some((start, width)) => machine.copy(self.slot, start + index as usize * width, width),
                None => machine.memory[self.slot] = index,
            }
            if self.filter.holds(machine)? {
                let value = self.body.run(machine)?;
                take(machine, value);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn fold(&self, fold: Fold, machine: &mut Machine) -> Flow {
        let mut tally = Tally::EMPTY;
        self.run(machine, |_, value| tally.add(value))?;
        tally.result(fold).map_err(|cause| machine.fail(cause, self.span))
    }

    /// Tells only of the first item that settles an `any` or an `all`.
    fn told_fold(&self, fold: Fold, machine: &mut Machine) -> Flow {
        let was_muted = std::mem::replace(&mut machine.narration.muted, true);
        let result = self.fold(fold, machine);
        let witness = match (fold, result) {
            (Fold::Any, Ok(1)) | (Fold::All, Ok(0)) if !was_muted => self.witness(machine, fold == Fold::Any),
            _ => Ok(None),
        };
        machine.narration.muted = was_muted;
        if let Some(witness) = witness? {
            machine.memory[self.slot..][..witness.len()].copy_from_slice(&witness);
            self.body.run(machine)?;
        }
        result
    }

    fn witness(&self, machine: &mut Machine, wanted: bool) -> Result<Option<Vec<Cell>>, Stop> {
        let width = if let Items::Cells { width, .. } = self.items { width } else { 1 };
        let mut witness = None;
        self.run(machine, |machine, value| {
            if witness.is_none() && (value != 0) == wanted {
                witness = Some(machine.memory[self.slot..][..width].to_vec());
            }
        })?;
        Ok(witness)
    }
}
