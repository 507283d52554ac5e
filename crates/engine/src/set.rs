//! Ids for a spec's fixes, properties and verbs, and small sets of them.

use std::marker::PhantomData;

use crate::limits::MAX_MEMBERS;

/// Something that is known by its index in a list.
pub trait Member: Copy {
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

impl Member for usize {
    fn at(index: usize) -> usize {
        index
    }

    fn index(self) -> usize {
        self
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub usize);

        impl Member for $name {
            #[inline]
            fn at(index: usize) -> $name {
                $name(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.0
            }
        }
    )+};
}

ids!(
    /// An index into a spec's fixes.
    FixId,
    /// An index into a spec's properties.
    PropertyId,
    /// An index into a spec's verbs.
    VerbId
);

pub type Fixes = Set<FixId>;
pub type Properties = Set<PropertyId>;
pub type Verbs = Set<VerbId>;

/// Holds indexes below [`MAX_MEMBERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set<T = usize>(u64, PhantomData<T>);

impl<T: Member> Set<T> {
    pub const EMPTY: Set<T> = Set::from_bits(0);

    const fn from_bits(bits: u64) -> Set<T> {
        Set(bits, PhantomData)
    }

    /// The indexes at which `members` is true.
    #[inline]
    pub fn of<const N: usize>(members: [bool; N]) -> Set<T> {
        const { assert!(N <= MAX_MEMBERS) };
        Set::from_bits(members.iter().rev().fold(0, |bits, &member| bits << 1 | u64::from(member)))
    }

    pub fn first(count: usize) -> Set<T> {
        (0..count).map(T::at).collect()
    }

    pub fn only(member: impl Into<T>) -> Set<T> {
        Set::EMPTY.with(member, true)
    }

    #[inline]
    pub fn has(self, member: impl Into<T>) -> bool {
        self.0 >> member.into().index() & 1 == 1
    }

    #[must_use]
    pub fn with(self, member: impl Into<T>, included: bool) -> Set<T> {
        let index = member.into().index();
        assert!(index < MAX_MEMBERS, "a spec is checked against the limits");
        Set::from_bits(self.0 & !(1 << index) | u64::from(included) << index)
    }

    #[inline]
    #[must_use]
    pub fn and(self, other: Set<T>) -> Set<T> {
        Set::from_bits(self.0 & other.0)
    }

    #[must_use]
    pub fn or(self, other: Set<T>) -> Set<T> {
        Set::from_bits(self.0 | other.0)
    }

    #[inline]
    #[must_use]
    pub fn without(self, other: Set<T>) -> Set<T> {
        Set::from_bits(self.0 & !other.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| T::at(rest.trailing_zeros() as usize))?;
            rest &= rest - 1;
            Some(lowest)
        })
    }

    /// Every subset, from the empty one to the whole.
    pub fn subsets(self) -> impl Iterator<Item = Set<T>> {
        let whole = self.0;
        let next = move |&bits: &u64| (bits != whole).then(|| bits.wrapping_sub(whole) & whole);
        std::iter::successors(Some(0), next).map(Set::from_bits)
    }
}

impl<T: Member> Default for Set<T> {
    fn default() -> Set<T> {
        Set::EMPTY
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Set<T> {
        members.into_iter().fold(Set::EMPTY, |set, member| set.with(member, true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_of_a_sparse_set_are_listed_once_each() {
        let set: Set = [1, 63].into_iter().collect();
        let subsets: Vec<Vec<usize>> = set.subsets().map(|subset| subset.iter().collect()).collect();
        assert_eq!(subsets, [vec![], vec![1], vec![63], vec![1, 63]]);
    }
}
