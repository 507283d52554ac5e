use std::ops::Range;

/// A state, packed into bytes. The search treats two states with the same key as one.
#[derive(Default)]
pub struct Key {
    bytes: Vec<u8>,
    /// Where the items of each unfinished [`Key::unordered`] lie.
    items: Vec<Range<usize>>,
}

impl Key {
    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Several bytes at once, which is quicker than one by one.
    #[inline(always)]
    pub fn bytes<const N: usize>(&mut self, bytes: [u8; N]) {
        self.bytes.extend_from_slice(&bytes);
    }

    #[inline(always)]
    pub fn extend(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.bytes.extend(bytes);
    }

    /// The lowest `count` bytes of a number.
    #[inline(always)]
    pub fn low_bytes(&mut self, number: u128, count: usize) {
        let length = self.bytes.len() + count;
        self.bytes(number.to_le_bytes());
        self.bytes.truncate(length);
    }

    /// A number of any size; below 128 it takes one byte.
    #[inline(always)]
    pub fn number(&mut self, number: u64) {
        if number < 0x80 { self.bytes.push(number as u8) } else { self.long_number(number) }
    }

    #[cold]
    fn long_number(&mut self, number: u64) {
        self.bytes.push(number as u8 | 0x80);
        self.number(number >> 7);
    }

    /// Packs items so that their order makes no difference. Each item's bytes must show where it ends.
    #[inline]
    pub fn unordered<T>(&mut self, items: impl IntoIterator<Item = T>, mut pack: impl FnMut(&mut Key, T)) {
        let first = self.items.len();
        for item in items {
            let start = self.bytes.len();
            pack(self, item);
            self.items.push(start..self.bytes.len());
        }
        if self.items.len() > first + 1 {
            self.sort_items(first);
        }
        self.items.truncate(first);
    }

    fn sort_items(&mut self, first: usize) {
        let (bytes, items) = (&mut self.bytes, &mut self.items[first..]);
        let unsorted = items[0].start..bytes.len();
        // Any fixed order will do, and lengths are the quickest to compare.
        items.sort_unstable_by_key(|item| (item.len(), &bytes[item.clone()]));
        if !items.is_sorted_by_key(|item| item.start) {
            for item in items {
                bytes.extend_from_within(item.clone());
            }
            bytes.drain(unsorted);
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(groups: &[&[u64]]) -> Vec<u8> {
        let mut key = Key::default();
        key.byte(9);
        key.unordered(groups, |key, group| {
            key.unordered(*group, |key, &number| key.number(number));
            key.byte(0);
        });
        key.as_bytes().to_vec()
    }

    #[test]
    fn order_is_lost_at_each_depth_and_grouping_is_kept() {
        assert_eq!(packed(&[&[300, 1], &[], &[2]]), packed(&[&[2], &[1, 300], &[]]));
        assert_ne!(packed(&[&[300, 1], &[2]]), packed(&[&[300], &[1, 2]]));
    }
}
