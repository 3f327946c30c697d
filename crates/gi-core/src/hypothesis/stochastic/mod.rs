//! Automata of counts.

mod smoother;

use serde::{Deserialize, Serialize};

pub(crate) use smoother::{Smoother, Validity};

use super::{Hypothesis, Language, Recognizer};
use crate::{Budget, Dfa, Error, Family, Grammar, Nfa, NfaEdge, Result, State, Symbol, plural};

/// An automaton whose weights say how often each edge was taken, and how often a word ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Stochastic {
    counts: Nfa,
    backoff: Vec<Option<State>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    counts: Nfa,
    backoff: Vec<Option<State>>,
}

impl TryFrom<Stored> for Stochastic {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::new(stored.counts, stored.backoff)
    }
}

impl Stochastic {
    /// An automaton of positive `counts`. For each state, `backoff` may name a later state with
    /// coarser counts, which smoothing falls back on. Such states need not be reachable.
    pub fn new(counts: Nfa, backoff: Vec<Option<State>>) -> Result<Self> {
        let is_later = |(coarser, state): (&Option<State>, State)| {
            coarser.is_none_or(|coarser| (state + 1..counts.states().end).contains(&coarser))
        };
        if backoff.len() != counts.state_count() || !backoff.iter().zip(0..).all(is_later) {
            return Err(Error::malformed("automaton", "a state must back off to a later one"));
        }
        if counts.edges().any(|(_, edge)| edge.weight <= 0.0) {
            return Err(Error::malformed("automaton", "an edge has the count 0"));
        }
        Ok(Self { counts, backoff })
    }

    /// The automaton with its unsmoothed probabilities.
    pub fn probabilities(&self) -> Result<Nfa> {
        let counts = &self.counts;
        let total = |state| {
            counts.edges_from(state).iter().fold(counts.stop(state), |sum, edge| sum + edge.weight)
        };
        let totals: Vec<f64> =
            counts.states().map(|state| total(state).max(f64::MIN_POSITIVE)).collect();
        let share = |(from, edge): (State, NfaEdge)| {
            (from, NfaEdge { weight: edge.weight / totals[from as usize], ..edge })
        };
        let stops = counts.states().map(|state| counts.stop(state) / totals[state as usize]);
        Nfa::weighted(stops.collect(), counts.edges().map(share))
    }

    /// The number of states that a word can reach, which leaves out those that only smooth.
    pub fn state_count(&self) -> usize {
        let mut reached = vec![false; self.counts.state_count()];
        let (mut pending, mut count) = (vec![0], 0);
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut reached[state as usize], true) {
                pending.extend(self.counts.edges_from(state).iter().map(|edge| edge.to));
                count += 1;
            }
        }
        count
    }
}

impl Language for Stochastic {
    fn describe(&self) -> String {
        format!("stochastic automaton with {}", plural(self.state_count(), "state"))
    }

    fn family(&self) -> Family {
        Family::Regular
    }

    fn recognizer(&self) -> Recognizer {
        self.counts.recognizer()
    }

    fn last_letter(&self) -> Option<Symbol> {
        self.counts.last_letter()
    }

    /// States keep their numbers, and letters may fall together.
    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        Self::new(self.counts.rename(new)?, self.backoff.clone()).map(Hypothesis::Stochastic)
    }

    fn automaton(&self, letters: usize, budget: &Budget) -> Result<Option<Dfa>> {
        self.counts.automaton(letters, budget)
    }

    fn grammar(&self, _: usize, budget: &Budget) -> Result<Option<Grammar>> {
        self.probabilities()?.to_grammar(budget).map(Some)
    }

    fn is_weighted(&self) -> bool {
        true
    }
}
