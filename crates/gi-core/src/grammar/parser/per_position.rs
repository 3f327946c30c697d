//! A sorted list for each position of a word, in one array.

/// The lists of the positions so far, and an open one.
pub(super) struct PerPosition<T> {
    values: Vec<T>,
    starts: Vec<u32>,
}

impl<T> PerPosition<T> {
    pub fn new() -> Self {
        Self { values: Vec::new(), starts: vec![0] }
    }

    /// The number of values in all lists.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.starts[..])
    }

    /// Adds to the open list.
    #[inline]
    pub fn push(&mut self, value: T) {
        if self.values.len() == self.values.capacity() {
            // These lists are most of a long word's memory, and doubling would reserve too much.
            self.values.reserve_exact(self.values.len() / 4 + 256);
        }
        self.values.push(value);
    }

    /// Sorts the open list by `key`, and opens the next.
    #[inline]
    pub fn close<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let start = self.starts[self.starts.len() - 1] as usize;
        self.values[start..].sort_unstable_by_key(key);
        self.starts.push(self.values.len() as u32);
    }

    /// The values at `position` that have the `wanted` key.
    #[inline]
    pub fn find<K: Ord>(&self, position: usize, wanted: K, key: impl Fn(&T) -> K) -> &[T] {
        let list = &self.values[self.starts[position] as usize..self.starts[position + 1] as usize];
        let rest = &list[list.partition_point(|one| key(one) < wanted)..];
        &rest[..rest.iter().take_while(|one| key(one) == wanted).count()]
    }
}
