//! Boolean operations on automata.

use crate::{Budget, Dfa, Result, State};

impl Dfa {
    /// The words for which `keep` holds of the two verdicts. A word that runs off both automata
    /// is never kept: for those see [`complement`](Self::complement).
    pub fn product(
        &self,
        other: &Self,
        budget: &Budget,
        keep: impl Fn(bool, bool) -> bool,
    ) -> Result<Self> {
        let step = |dfa: &Self, state: Option<State>, letter| dfa.step(state?, letter);
        let accepts = |dfa: &Self, state: Option<State>| state.is_some_and(|q| dfa.is_accepting(q));
        Self::explore((Some(0), Some(0)), budget, |&(left, right), edges| {
            for &(letter, to) in left.map_or(&[][..], |state| self.edges_from(state)) {
                let beside = step(other, right, letter);
                if beside.is_some() || keep(true, false) {
                    edges.push((letter, (Some(to), beside)));
                }
            }
            for &(letter, to) in right.map_or(&[][..], |state| other.edges_from(state)) {
                if keep(false, true) && step(self, left, letter).is_none() {
                    edges.push((letter, (None, Some(to))));
                }
            }
            Ok(keep(accepts(self, left), accepts(other, right)))
        })
    }

    /// The words of both automata.
    pub fn intersect(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, budget, |left, right| left && right)
    }

    /// The words over that many letters which this automaton rejects.
    pub fn complement(&self, letters: usize, budget: &Budget) -> Result<Self> {
        Self::universal(letters).product(self, budget, |any, own| any && !own)
    }
}
