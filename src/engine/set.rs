/// Some of a protocol's fixes or properties, each by its index in the [`Spec`](super::Spec).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set(u16);

impl Set {
    pub const EMPTY: Set = Set(0);

    /// The indexes at which `members` is true.
    #[inline]
    pub fn of<const N: usize>(members: [bool; N]) -> Set {
        Set(members.iter().rev().fold(0, |bits, &member| bits << 1 | u16::from(member)))
    }

    pub fn first(count: usize) -> Set {
        (0..count).collect()
    }

    #[inline]
    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    #[must_use]
    pub fn with(self, index: usize, member: bool) -> Set {
        Set(self.0 & !(1 << index) | u16::from(member) << index)
    }

    #[inline]
    #[must_use]
    pub fn and(self, other: Set) -> Set {
        Set(self.0 & other.0)
    }

    #[must_use]
    pub fn or(self, other: Set) -> Set {
        Set(self.0 | other.0)
    }

    #[inline]
    #[must_use]
    pub fn without(self, other: Set) -> Set {
        Set(self.0 & !other.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..16).filter(move |&index| self.has(index))
    }

    /// Every subset, the empty one and the whole included.
    pub fn subsets(self) -> impl Iterator<Item = Set> {
        (0..=self.0).map(Set).filter(move |subset| subset.without(self).is_empty())
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(indexes: I) -> Set {
        indexes.into_iter().fold(Set::EMPTY, |set, index| set.with(index, true))
    }
}
