const CHUNK: usize = 1 << 13;

/// A list that grows a chunk at a time, so it never holds twice what it needs as a `Vec` can.
pub struct Chunks<T>(Vec<Vec<T>>);

impl<T: Copy> Chunks<T> {
    pub fn new() -> Chunks<T> {
        Chunks(Vec::new())
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        match self.0.last_mut() {
            Some(chunk) if chunk.len() < CHUNK => chunk.push(item),
            _ => {
                self.0.push(Vec::with_capacity(CHUNK));
                self.push(item);
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<T> {
        self.0.get(index / CHUNK)?.get(index % CHUNK).copied()
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * CHUNK * size_of::<T>()
    }
}
