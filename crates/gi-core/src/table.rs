//! A growing transition table: an array while the alphabet is small, a hash map after that.

use rustc_hash::FxHashMap;

use crate::{State, Symbol};

const MISSING: State = State::MAX;

/// Up to this many cells an array is kept however sparse it is.
const ALWAYS_DENSE: usize = 1 << 21;

/// A partial function from a state and a letter to a state.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// Rows of `1 << shift` cells. Empty once the table is hashed.
    cells: Vec<State>,
    shift: u32,
    hashed: Option<FxHashMap<(State, Symbol), State>>,
    len: usize,
}

impl Table {
    /// The state that `letter` leads to from `state`.
    #[inline(always)]
    pub fn get(&self, state: State, letter: Symbol) -> Option<State> {
        if letter >> self.shift == 0
            && let Some(&next) = self.cells.get(self.cell(state, letter))
        {
            return (next != MISSING).then_some(next);
        }
        self.get_hashed(state, letter)
    }

    #[inline(never)]
    fn get_hashed(&self, state: State, letter: Symbol) -> Option<State> {
        self.hashed.as_ref()?.get(&(state, letter)).copied()
    }

    #[inline(always)]
    fn cell(&self, state: State, letter: Symbol) -> usize {
        (state as usize) << self.shift | letter as usize
    }

    /// Follows `word` from `state` as far as there are edges: the state reached, and the number
    /// of letters read.
    #[inline]
    pub fn walk(&self, mut state: State, word: &[Symbol]) -> (State, usize) {
        for (read, &letter) in word.iter().enumerate() {
            match self.get(state, letter) {
                Some(next) => state = next,
                None => return (state, read),
            }
        }
        (state, word.len())
    }

    /// Makes `letter` lead from `state` to `next`.
    pub fn insert(&mut self, state: State, letter: Symbol, next: State) {
        self.len += usize::from(self.get(state, letter).is_none());
        if self.hashed.is_none() {
            self.make_room(state, letter);
        }
        let cell = self.cell(state, letter);
        match &mut self.hashed {
            Some(map) => drop(map.insert((state, letter), next)),
            None => self.cells[cell] = next,
        }
    }

    fn make_room(&mut self, state: State, letter: Symbol) {
        let shift = self.shift.max(Symbol::BITS - letter.leading_zeros());
        let rows = (self.cells.len() >> self.shift).max(state as usize + 1);
        if rows.saturating_mul(1 << shift) > ALWAYS_DENSE.max(8 * self.len) {
            self.hashed = Some(self.edges().map(|(from, by, to)| ((from, by), to)).collect());
            self.cells = Vec::new();
        } else if shift > self.shift {
            let mut cells = vec![MISSING; rows << shift];
            for (new, old) in cells.chunks_mut(1 << shift).zip(self.cells.chunks(1 << self.shift)) {
                new[..old.len()].copy_from_slice(old);
            }
            (self.cells, self.shift) = (cells, shift);
        } else {
            self.cells.resize(rows << shift, MISSING);
        }
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.len
    }

    /// Every edge as `(from, letter, to)`, in no fixed order.
    pub fn edges(&self) -> impl Iterator<Item = (State, Symbol, State)> {
        let mask = (1 << self.shift) - 1;
        let cells = self.cells.iter().enumerate().filter(|&(_, &to)| to != MISSING);
        cells
            .map(move |(cell, &to)| ((cell >> self.shift) as State, (cell & mask) as Symbol, to))
            .chain(self.hashed.iter().flatten().map(|(&(from, letter), &to)| (from, letter, to)))
    }
}

impl FromIterator<(State, Symbol, State)> for Table {
    fn from_iter<I: IntoIterator<Item = (State, Symbol, State)>>(edges: I) -> Self {
        let mut table = Self::default();
        edges.into_iter().for_each(|(from, letter, to)| table.insert(from, letter, to));
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_survive_widening_and_the_move_to_a_hash_map() {
        let edges: Vec<_> = (0..3000).map(|n| (n, n * n, n + 1)).collect();
        let table: Table = edges.iter().copied().collect();
        assert!(table.hashed.is_some());
        assert!(edges.iter().all(|&(from, letter, to)| table.get(from, letter) == Some(to)));
        assert_eq!(table.edges().count(), edges.len());
        assert_eq!(table.walk(0, &[0, 1, 4, 4]), (3, 3));
    }
}
