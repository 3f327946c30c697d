//! Words that are asked together.

use crate::Symbol;

/// A list of words in one flat array.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Batch {
    symbols: Vec<Symbol>,
    ends: Vec<usize>,
}

impl Batch {
    /// Adds the word that consists of `parts`.
    #[inline]
    pub fn push(&mut self, parts: &[&[Symbol]]) {
        parts.iter().for_each(|part| self.symbols.extend_from_slice(part));
        self.ends.push(self.symbols.len());
    }

    /// Removes all words.
    pub fn clear(&mut self) {
        self.symbols.clear();
        self.ends.clear();
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The length of all words together.
    pub fn total_length(&self) -> usize {
        self.symbols.len()
    }

    /// Whether every symbol is below `end`.
    pub(super) fn is_over(&self, end: Symbol) -> bool {
        self.symbols.iter().copied().max().is_none_or(|last| last < end)
    }

    /// The word at `index`.
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    pub fn get(&self, index: usize) -> &[Symbol] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.symbols[start..self.ends[index]]
    }

    /// Every word.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Symbol]> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl<Word: AsRef<[Symbol]>> FromIterator<Word> for Batch {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        let mut batch = Self::default();
        words.into_iter().for_each(|word| batch.push(&[word.as_ref()]));
        batch
    }
}
