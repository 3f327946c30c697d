//! Automata of counts, and their smoothing.
//!
//! Smoothing is Witten and Bell's: a state that saw T different events C times in all leaves a
//! share T / (C + T) to its backoff state. The last state of that chain leaves it to an even choice
//! among the kinds of letter that may come next, and then among the letters of that kind. Events
//! that no valid encoding allows are left out of the counts, so all words together have probability 1.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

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
        let mut reached = crate::Numbering::from_iter([0]);
        let mut done = 0;
        while let Some(&state) = reached.get_index(done) {
            reached.extend(self.counts.edges_from(state).iter().map(|edge| edge.to));
            done += 1;
        }
        done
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

/// The valid encodings, as an automaton over kinds of letter.
#[derive(Debug, Clone)]
pub(crate) struct Validity {
    pub kinds: Dfa,
    /// The base-2 logarithm of the number of letters of each kind.
    pub log2_sizes: Vec<f64>,
    /// The kind of each letter met.
    pub kind_of: Vec<Symbol>,
}

/// Scores words under the smoothed automaton.
#[derive(Debug, Clone)]
pub(crate) struct Smoother {
    automaton: Stochastic,
    pub validity: Validity,
    /// For a state and a state of the validity automaton: the count of all allowed events plus
    /// their number, and the share that is left to the backoff.
    shares: FxHashMap<(State, State), (f64, f64)>,
}

impl Smoother {
    pub fn new(automaton: Stochastic, validity: Validity) -> Self {
        Self { automaton, validity, shares: FxHashMap::default() }
    }

    pub fn log2_probability(&mut self, word: &[Symbol]) -> f64 {
        let (mut place, mut log) = (0, 0.0);
        let (mut states, mut next) = (vec![(0, 1.0)], Vec::new());
        for &letter in word {
            let kind = self.validity.kind_of[letter as usize];
            let Some(after) = self.validity.kinds.step(place, kind) else {
                return f64::NEG_INFINITY;
            };
            // A kind can have more letters than a float can count, so that part stays a logarithm.
            let log2_even = -self.validity.log2_sizes[kind as usize];
            let even = log2_even.max(-500.0).exp2();
            let mut seen = false;
            for (state, mass) in states.drain(..) {
                let (chance, source) = self.chance(state, place, Some(letter), even);
                let edges = self.automaton.counts.edges_by(source, letter);
                let count: f64 = edges.iter().map(|edge| edge.weight).sum();
                next.extend(
                    edges.iter().map(|edge| (edge.to, mass * chance * edge.weight / count)),
                );
                next.extend(edges.is_empty().then_some((source, mass * chance)));
                seen |= !edges.is_empty();
            }
            let total: f64 = next.iter().map(|entry| entry.1).sum();
            log += total.log2() + if seen { 0.0 } else { log2_even - even.log2() };
            next.sort_unstable_by_key(|entry| entry.0);
            let merge = |same: &[(State, f64)]| {
                (same[0].0, same.iter().map(|entry| entry.1).sum::<f64>() / total)
            };
            states.extend(next.chunk_by(|a, b| a.0 == b.0).map(merge));
            next.clear();
            place = after;
        }
        if !self.validity.kinds.is_accepting(place) {
            return f64::NEG_INFINITY;
        }
        log + states
            .iter()
            .map(|&(state, mass)| mass * self.chance(state, place, None, 1.0).0)
            .sum::<f64>()
            .log2()
    }

    /// The chance of a letter, or of stopping, and the first state of the backoff chain that saw
    /// it, or else the last. `even` is its chance among its kind.
    fn chance(
        &mut self,
        first: State,
        place: State,
        event: Option<Symbol>,
        even: f64,
    ) -> (f64, State) {
        let (mut state, mut chance, mut left, mut source) = (first, 0.0, 1.0, None);
        loop {
            let (total, share) = self.share(state, place);
            let counts = &self.automaton.counts;
            let count = match event {
                Some(letter) => counts.edges_by(state, letter).iter().map(|edge| edge.weight).sum(),
                None => counts.stop(state),
            };
            source = source.or((count > 0.0).then_some(state));
            chance += left * count / total;
            left *= share;
            match self.automaton.backoff[state as usize] {
                Some(coarser) => state = coarser,
                None => break,
            }
        }
        let kinds = &self.validity.kinds;
        let choices = kinds.edges_from(place).len() + usize::from(kinds.is_accepting(place));
        (chance + left * even / choices as f64, source.unwrap_or(state))
    }

    fn share(&mut self, state: State, place: State) -> (f64, f64) {
        let (counts, Validity { kinds, kind_of, .. }) = (&self.automaton.counts, &self.validity);
        *self.shares.entry((state, place)).or_insert_with(|| {
            let is_allowed =
                |edge: &&NfaEdge| kinds.step(place, kind_of[edge.letter as usize]).is_some();
            let allowed =
                counts.edges_from(state).iter().filter(is_allowed).map(|edge| edge.weight);
            let stop = (kinds.is_accepting(place) && counts.is_accepting(state))
                .then(|| counts.stop(state));
            let (count, events) =
                allowed.chain(stop).fold((0.0, 0.0), |(sum, n), one| (sum + one, n + 1.0));
            if events == 0.0 { (1.0, 1.0) } else { (count + events, events / (count + events)) }
        })
    }
}
