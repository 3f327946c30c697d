//! The walk over the short subsequences of a word, which both learning and checking take.

use crate::{Budget, Result, State, Symbol};

/// Visits each distinct short subsequence of a word once, in time linear in the word and in their number.
#[derive(Debug, Clone, Default)]
pub struct SubsequenceWalk {
    /// The nodes met that are short enough to go on, with their lengths.
    open: Vec<(State, u32)>,
    /// For each letter, how many of those it has been appended to.
    appended: Vec<usize>,
    /// The letters for which that is not 0.
    met: Vec<Symbol>,
    steps: usize,
}

impl SubsequenceWalk {
    /// Walks a prefix tree with the root 0 along the subsequences of at most `k` letters. Stops
    /// where `child` gives no node, with the position in `word` of the letter that it was given.
    pub fn walk(
        &mut self,
        word: &[Symbol],
        k: usize,
        budget: &Budget,
        mut child: impl FnMut(State, Symbol) -> Result<Option<State>>,
    ) -> Result<Option<usize>> {
        self.met.drain(..).for_each(|letter| self.appended[letter as usize] = 0);
        self.open.clear();
        self.open.push((0, 0));
        for (at, &letter) in word.iter().enumerate() {
            let first = self.appended.get(letter as usize).copied().unwrap_or(0);
            let end = self.open.len();
            for index in first..end {
                let (node, length) = self.open[index];
                let Some(next) = child(node, letter)? else { return Ok(Some(at)) };
                self.open.extend((length as usize + 1 < k).then_some((next, length + 1)));
                self.steps += 1;
                budget.check_every(self.steps)?;
            }
            if first == 0 {
                self.met.push(letter);
                self.appended.resize(self.appended.len().max(letter as usize + 1), 0);
            }
            self.appended[letter as usize] = end;
        }
        Ok(None)
    }

    /// How many subsequences all walks so far have visited.
    pub fn steps(&self) -> usize {
        self.steps
    }
}
