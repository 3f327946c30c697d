//! Sets that are only ever united.

/// A partition of the numbers below a bound. Each set is known by its least member.
#[derive(Debug, Clone, Default)]
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// Each number below `size` on its own.
    pub fn new(size: usize) -> Self {
        Self { parents: (0..size as u32).collect() }
    }

    /// Adds the numbers below `size` that it lacks, each on its own.
    pub fn grow(&mut self, size: usize) {
        self.parents.extend(self.parents.len() as u32..size as u32);
    }

    /// The least member of the set of `member`.
    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Makes one set of those of `a` and `b`, and says whether they were two.
    #[inline]
    pub fn unite(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }
}
