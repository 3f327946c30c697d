//! Deterministic finite automata.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::EDGE_BYTES;
use crate::{Budget, Error, Groups, Numbering, Result, State, Symbol};

/// A partial deterministic automaton that starts in state 0.
///
/// Two automata have the same language exactly if their [minimal forms](Self::minimize) are equal.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Dfa {
    accepting: Vec<bool>,
    edges: Groups<(Symbol, State)>,
}

impl Dfa {
    /// An automaton with a state for each entry of `accepting`, and edges `(from, letter, to)`.
    pub fn new(
        accepting: Vec<bool>,
        edges: impl IntoIterator<Item = (State, Symbol, State)>,
    ) -> Result<Self> {
        let malformed = |reason: String| Err(Error::malformed("automaton", reason));
        let edges: Vec<_> = edges.into_iter().collect();
        let last = edges.iter().map(|&(from, _, to)| from.max(to)).max().unwrap_or(0);
        if last as usize >= accepting.len() {
            return malformed(format!("there is no state {last}"));
        }
        let dfa = Self::from_sound_parts(accepting, &edges);
        let forks =
            |&state: &State| dfa.edges_from(state).windows(2).any(|two| two[0].0 == two[1].0);
        match dfa.states().find(forks) {
            Some(state) => malformed(format!("state {state} has two edges for one letter")),
            None => Ok(dfa),
        }
    }

    pub(super) fn from_sound_parts(accepting: Vec<bool>, edges: &[(State, Symbol, State)]) -> Self {
        let by_state = edges.iter().map(|&(from, letter, to)| (from, (letter, to)));
        let mut edges = Groups::new(accepting.len(), by_state);
        edges.sort_each(Ord::cmp);
        Self { accepting, edges }
    }

    /// The automaton of no word.
    pub fn empty() -> Self {
        Self::from_sound_parts(vec![false], &[])
    }

    /// The automaton of all words over that many letters.
    pub fn universal(letters: usize) -> Self {
        let loops: Vec<_> = (0..letters as Symbol).map(|letter| (0, letter, 0)).collect();
        Self::from_sound_parts(vec![true], &loops)
    }

    /// The automaton of all states that are reachable from `start`. `visit` adds the edges of a
    /// state to the list, and says whether that state accepts.
    pub fn explore<Key: Hash + Eq>(
        start: Key,
        budget: &Budget,
        mut visit: impl FnMut(&Key, &mut Vec<(Symbol, Key)>) -> Result<bool>,
    ) -> Result<Self> {
        let mut keys = Numbering::from_iter([start]);
        let (mut accepting, mut edges, mut found) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(key) = keys.get_index(accepting.len()) {
            let from = accepting.len() as State;
            accepting.push(visit(key, &mut found)?);
            for (letter, key) in found.drain(..) {
                edges.push((from, letter, keys.insert_full(key).0 as State));
            }
            budget.check_size("states", keys.len())?;
            budget.check_memory("MB of edges", edges.len() * EDGE_BYTES)?;
            budget.check_every(from as usize)?;
        }
        Self::new(accepting, edges)
    }

    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.accepting.len()
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.edges.values().len()
    }

    /// Every state.
    pub fn states(&self) -> std::ops::Range<State> {
        0..self.state_count() as State
    }

    /// Whether a word may end in `state`.
    #[inline]
    pub fn is_accepting(&self, state: State) -> bool {
        self.accepting[state as usize]
    }

    /// The edges that leave `state`, by letter.
    #[inline]
    pub fn edges_from(&self, state: State) -> &[(Symbol, State)] {
        self.edges.get(state)
    }

    /// Every edge as `(from, letter, to)`, in that order.
    pub fn edges(&self) -> impl Iterator<Item = (State, Symbol, State)> + Clone {
        self.states().flat_map(|from| {
            self.edges_from(from).iter().map(move |&(letter, to)| (from, letter, to))
        })
    }

    /// The state that `letter` leads to from `state`.
    #[inline]
    pub fn step(&self, state: State, letter: Symbol) -> Option<State> {
        let edges = self.edges_from(state);
        match edges.get(letter as usize) {
            // In a complete state each edge lies at its letter.
            Some(&(found, to)) if found == letter => Some(to),
            _ => edges.binary_search_by_key(&letter, |edge| edge.0).ok().map(|at| edges[at].1),
        }
    }

    /// Whether `word` is in the language.
    pub fn accepts(&self, word: &[Symbol]) -> bool {
        let end = word.iter().try_fold(0, |state, &letter| self.step(state, letter));
        end.is_some_and(|state| self.is_accepting(state))
    }

    /// The first word of the language, by length and then by letters.
    pub fn shortest_word(&self) -> Option<Vec<Symbol>> {
        self.separating_word(&Self::empty())
    }

    /// The same automaton with each letter `a` called `new[a]`. No two may get one name.
    pub fn rename(&self, new: &[Symbol]) -> Result<Self> {
        let edges = self.edges().map(|(from, letter, to)| (from, new[letter as usize], to));
        Self::new(self.accepting.clone(), edges)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    accepting: Vec<bool>,
    edges: Vec<(State, Symbol, State)>,
}

impl TryFrom<Stored> for Dfa {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::new(stored.accepting, stored.edges)
    }
}

impl From<Dfa> for Stored {
    fn from(dfa: Dfa) -> Self {
        Self { edges: dfa.edges().collect(), accepting: dfa.accepting }
    }
}
