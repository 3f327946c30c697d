//! Values grouped by a small key, in two flat arrays.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A set that numbers its members as they come.
pub type Numbering<T> = IndexSet<T, FxBuildHasher>;

/// For each key below a bound, a slice of values.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Groups<T> {
    starts: Vec<usize>,
    values: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    /// Groups `pairs` by their keys, which are below `keys`. Values keep their order.
    pub fn new(keys: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut values = vec![T::default(); starts[keys + 1]];
        for (key, value) in pairs {
            let next = &mut starts[key as usize + 1];
            values[*next] = value;
            *next += 1;
        }
        starts.pop();
        Self { starts, values }
    }
}

impl<T> Groups<T> {
    /// The values of `key`.
    #[inline]
    pub fn get(&self, key: u32) -> &[T] {
        &self.values[self.range(key)]
    }

    /// Where the values of `key` lie among [all](Self::values).
    #[inline]
    pub(crate) fn range(&self, key: u32) -> std::ops::Range<usize> {
        self.starts[key as usize]..self.starts[key as usize + 1]
    }

    /// The values of all keys.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Sorts the values of each key.
    pub(crate) fn sort_each(&mut self, order: impl Fn(&T, &T) -> std::cmp::Ordering) {
        for bounds in self.starts.windows(2) {
            self.values[bounds[0]..bounds[1]].sort_unstable_by(&order);
        }
    }
}
