//! The rules under one config and set of fixes.

use faultscope_engine::{Config, Fixes};
use strum::{Display, VariantArray, VariantNames};

use super::step::ConsumerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Fix {
    RemoveOnCancel,
    CancelCheck,
    RemoveOnClaim,
    CursorOwnsWait,
    OpId,
    RegisterOnce,
    SkipRecheck,
    CopyPosition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Property {
    QueuedOnce,
    NoStaleOp,
    NoRepeat,
    NoLostWakeup,
}

crate::ids::stands_for!(Fix => FixId);
crate::ids::stands_for!(Property => PropertyId);

/// The lock that a check holds.
#[derive(Clone, Copy, PartialEq, Display)]
pub enum Lock {
    #[strum(to_string = "dispatcher's lock")]
    Dispatcher,
    #[strum(to_string = "cursor's lock")]
    Cursor,
}

pub struct Pulsar {
    pub consumers: u8,
    pub delay_ms: u16,
    pub recycler: bool,
    fixes: Fixes,
}

impl Pulsar {
    pub fn new(config: &Config, fixes: Fixes) -> Pulsar {
        Pulsar {
            consumers: config.number("consumers") as u8,
            delay_ms: config.number("check_delay_ms") as u16,
            recycler: config.flag("recycler"),
            fixes,
        }
    }

    #[inline(always)]
    pub fn has(&self, fix: Fix) -> bool {
        self.fixes.has(fix)
    }

    pub fn consumer_ids(&self) -> impl Iterator<Item = ConsumerId> + use<> {
        (0..self.consumers).map(ConsumerId)
    }
}
