/// A state, packed into bytes. The search treats two states with the same key as one.
#[derive(Default)]
pub struct Key(Vec<u8>);

impl Key {
    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// Several bytes at once, which is quicker than one by one.
    #[inline(always)]
    pub fn bytes<const N: usize>(&mut self, bytes: [u8; N]) {
        self.0.extend_from_slice(&bytes);
    }

    /// The lowest `count` bytes of a number.
    #[inline(always)]
    pub fn low_bytes(&mut self, number: u128, count: usize) {
        let length = self.0.len() + count;
        self.bytes(number.to_le_bytes());
        self.0.truncate(length);
    }

    /// A number of any size; below 128 it takes one byte.
    #[inline(always)]
    pub fn number(&mut self, number: u64) {
        if number < 0x80 { self.0.push(number as u8) } else { self.long_number(number) }
    }

    #[cold]
    fn long_number(&mut self, number: u64) {
        self.0.push(number as u8 | 0x80);
        self.number(number >> 7);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}
