//! `SerialReplicationChecker.canPush`: the bug, and each fix for it.

use faultscope_engine::Fixes;
use strum::{IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Fix {
    SkipEmptyRange,
    NeverIncrement,
    SkipCheck,
    StepOverHole,
}

crate::ids::stands_for!(Fix => FixId);

impl Fix {
    pub const ALL: [Fix; 4] = [Fix::SkipEmptyRange, Fix::NeverIncrement, Fix::SkipCheck, Fix::StepOverHole];

    pub fn alone(self) -> Fixes {
        Fixes::only(self)
    }

    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// May the entry `id` be shipped?
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub barriers: &'a [u64],
    pub id: u64,
    pub pushed: u64,
    /// This reader shipped the id just below, of the same region.
    pub follows_last: bool,
    pub opening: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Decision {
    /// How many barriers are at or below the id. 0 if the check did not get that far.
    pub below: usize,
    /// The id is itself a barrier, and not the first.
    pub exact_hit: bool,
    /// The range that has to be finished, as `[start, end)`.
    pub previous: Option<(u64, u64)>,
    /// What `pushed` must have reached.
    pub needs: Option<u64>,
    pub fix: Option<Fix>,
    pub hold: Option<Hold>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    PreviousRange {
        needs: u64,
    },
    /// A new barrier may be on its way.
    Opening,
}

#[inline]
pub fn can_push(question: Question, fixes: Fixes) -> Decision {
    let Question { barriers, id, pushed, follows_last, opening } = question;
    let on = |fix: Fix| fixes.has(fix);
    if on(Fix::SkipCheck) {
        return Decision { fix: Some(Fix::SkipCheck), ..Decision::default() };
    }
    if follows_last {
        return Decision::default();
    }
    let below = barriers.partition_point(|&barrier| barrier <= id);
    let exact_hit = below >= 2 && barriers[below - 1] == id;
    // An exact hit is where the bug lies: the id just below it has no entry.
    let fix = [Fix::NeverIncrement, Fix::SkipEmptyRange, Fix::StepOverHole]
        .into_iter()
        .find(|&fix| exact_hit && on(fix) && (fix != Fix::SkipEmptyRange || id - barriers[below - 2] == 1));
    let (range, gap) = match fix {
        Some(Fix::NeverIncrement | Fix::SkipEmptyRange) => (below - 1, 1),
        Some(Fix::StepOverHole) => (below, 2),
        _ => (below, 1),
    };
    let previous = (range >= 2).then(|| (barriers[range - 2], barriers[range - 1]));
    let needs = previous.map(|(_, end)| end.saturating_sub(gap));
    let hold = match needs {
        Some(needs) if pushed < needs => Some(Hold::PreviousRange { needs }),
        _ if opening && range > 0 && range == barriers.len() => Some(Hold::Opening),
        _ => None,
    };
    Decision { below, exact_hit, previous, needs, fix, hold }
}
