//! The automaton that a learner is working on.

use crate::{Dfa, Result, State, Symbol};

/// A complete automaton in a table that can be changed in place. It starts in state 0, and rejects
/// every word with a letter that it does not have.
///
/// Its methods panic on a state that it does not have.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Conjecture {
    letters: usize,
    next: Vec<State>,
    accepting: Vec<bool>,
}

impl Conjecture {
    /// `dfa` over that many letters, with a dead state for its missing edges.
    pub(super) fn complete(dfa: &Dfa, letters: usize) -> Self {
        let dead = dfa.state_count() as State;
        let row = |state| (0..letters as Symbol).map(move |letter| dfa.step(state, letter));
        let next = dfa.states().flat_map(row).map(|to| to.unwrap_or(dead)).collect();
        let accepting = dfa.states().map(|state| dfa.is_accepting(state)).collect();
        let mut conjecture = Self { letters, next, accepting };
        conjecture.add_state(false);
        conjecture
    }

    /// Every letter.
    pub fn letters(&self) -> std::ops::Range<Symbol> {
        0..self.letters as Symbol
    }

    /// Every state.
    pub fn states(&self) -> std::ops::Range<State> {
        0..self.accepting.len() as State
    }

    /// Adds a state whose edges are all loops.
    pub fn add_state(&mut self, accepting: bool) -> State {
        let state = self.states().end;
        self.accepting.push(accepting);
        self.next.resize(self.next.len() + self.letters, state);
        state
    }

    /// Adds letters until there are that many. Their edges are loops.
    pub fn widen(&mut self, letters: usize) {
        if letters > self.letters {
            let new = |state| std::iter::repeat_n(state, letters - self.letters);
            let row = |state| self.successors(state).iter().copied().chain(new(state));
            (self.next, self.letters) = (self.states().flat_map(row).collect(), letters);
        }
    }

    /// Makes `letter` lead from `from` to `to`.
    #[inline]
    pub fn set(&mut self, from: State, letter: Symbol, to: State) {
        self.next[from as usize * self.letters..][..self.letters][letter as usize] = to;
    }

    /// The state that each letter leads to from `state`.
    #[inline]
    pub fn successors(&self, state: State) -> &[State] {
        &self.next[state as usize * self.letters..][..self.letters]
    }

    /// The state that `letter`, which it must have, leads to from `state`.
    #[inline]
    pub fn step(&self, state: State, letter: Symbol) -> State {
        self.successors(state)[letter as usize]
    }

    /// Whether a word may end in `state`.
    #[inline]
    pub fn is_accepting(&self, state: State) -> bool {
        self.accepting[state as usize]
    }

    /// Whether `word` leads from `state` to an accepting state.
    pub fn accepts_from(&self, state: State, word: &[Symbol]) -> bool {
        let step = |state, &letter: &Symbol| self.successors(state).get(letter as usize).copied();
        word.iter().try_fold(state, step).is_some_and(|end| self.is_accepting(end))
    }

    /// The same automaton as a [`Dfa`]. Fails if it has no state.
    pub fn to_dfa(&self) -> Result<Dfa> {
        let edges =
            |from| self.letters().map(move |letter| (from, letter, self.step(from, letter)));
        Dfa::new(self.accepting.clone(), self.states().flat_map(edges))
    }
}
