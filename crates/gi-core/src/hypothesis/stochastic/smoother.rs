//! Scores under a smoothed automaton of counts.
//!
//! Smoothing is Witten and Bell's: a state that saw T different events C times in all leaves a
//! share T / (C + T) to its backoff state. The last state of that chain leaves it to an even choice
//! among the kinds of letter that may come next, and then among the letters of that kind. Events
//! that no valid encoding allows are left out of the counts, so all words together have probability 1.

use rustc_hash::FxHashMap;

use super::Stochastic;
use crate::{Dfa, NfaEdge, State, Symbol};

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
    /// For a state and a place, which is a state of the validity automaton.
    shares: FxHashMap<(State, State), Share>,
}

/// How a state divides its probability.
#[derive(Debug, Clone, Copy)]
struct Share {
    /// The count of all allowed events plus their number.
    total: f64,
    /// The part that is left to the backoff.
    left: f64,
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
            let share = self.share(state, place);
            let counts = &self.automaton.counts;
            let count = match event {
                Some(letter) => counts.edges_by(state, letter).iter().map(|edge| edge.weight).sum(),
                None => counts.stop(state),
            };
            source = source.or((count > 0.0).then_some(state));
            chance += left * count / share.total;
            left *= share.left;
            match self.automaton.backoff[state as usize] {
                Some(coarser) => state = coarser,
                None => break,
            }
        }
        let kinds = &self.validity.kinds;
        let choices = kinds.edges_from(place).len() + usize::from(kinds.is_accepting(place));
        (chance + left * even / choices as f64, source.unwrap_or(state))
    }

    fn share(&mut self, state: State, place: State) -> Share {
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
            if events == 0.0 {
                return Share { total: 1.0, left: 1.0 };
            }
            Share { total: count + events, left: events / (count + events) }
        })
    }
}
