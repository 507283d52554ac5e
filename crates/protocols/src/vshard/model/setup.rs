//! The rules under one config and set of fixes.

use faultscope_engine::{Config, Fixes};
use strum::{VariantArray, VariantNames};

use super::record::{Rows, Status, Storage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Fix {
    Versions,
    KeepRecords,
    CheckDataVersion,
    ScanCluster,
    SentFirst,
    ScanGenerations,
    ScanIfOlder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Property {
    SingleOwner,
    DataIntact,
    Owned,
    TransfersEnd,
}

crate::ids::stands_for!(Fix => FixId);
crate::ids::stands_for!(Property => PropertyId);

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Mover {
    Manual,
    Rebalancer,
}

/// What `scan-cluster` does when it finds only other `receiving` records.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Tie {
    Wait,
    Activate,
    Discard,
}

impl Tie {
    pub fn verdict(self) -> Option<Status> {
        match self {
            Tie::Wait => None,
            Tie::Activate => Some(Status::Active),
            Tie::Discard => Some(Status::Garbage),
        }
    }
}

pub struct Vshard {
    pub replicasets: u8,
    /// One more than the rows at the start.
    pub row_names: u8,
    pub mover: Mover,
    pub tie: Tie,
    fixes: Fixes,
}

fn choice<T: VariantArray + Copy>(config: &Config, key: &str) -> T {
    T::VARIANTS[config.number(key) as usize]
}

impl Vshard {
    pub fn new(config: &Config, fixes: Fixes) -> Vshard {
        Vshard {
            replicasets: config.number("replicasets") as u8,
            row_names: config.number("rows") as u8 + 1,
            mover: choice(config, "mover"),
            tie: choice(config, "tie"),
            fixes,
        }
    }

    #[inline(always)]
    pub fn has(&self, fix: Fix) -> bool {
        self.fixes.has(fix)
    }

    pub fn first_rows(&self) -> Rows {
        Rows::first(self.row_names - 1)
    }

    /// Whether the record is there only so that its generation is remembered.
    #[inline(always)]
    pub fn is_kept(&self, storage: &Storage) -> bool {
        self.has(Fix::KeepRecords) && storage.is(Status::Garbage) && storage.rows.is_empty()
    }
}
