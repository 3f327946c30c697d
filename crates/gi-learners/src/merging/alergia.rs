//! ALERGIA (Carrasco and Oncina): a deterministic automaton with probabilities, from frequencies.
//!
//! Two states may merge if, in them and in each pair of states that the merge forces together, the
//! shares of words that end and that go on with each letter are within Hoeffding's bound.
//!
//! Our own choices:
//! - The blue state with most visits is taken first. Of the red states that pass, it goes to the one
//!   that predicts its words best.
//! - The level of the tests is `alpha` divided by its visits, so that a larger sample, which brings
//!   more tests, does not bring more false alarms. States with very few visits are not tested.
//! - Hoeffding's bound misses many small differences, so all pairs together must pass a χ² test too.
//!
//! The automaton accepts every word of the sample; a small sample gives a small, coarse automaton.
//! Time and memory are close to linear in the sample while the automaton is small.

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Nfa, NfaEdge, Profile, Result, Sample,
    State, Stochastic, Symbol, register,
};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::hoeffding::{Hoeffding, Visits};
use super::{Choice, Merged, RedBlue};

/// Learns an automaton with probabilities, by merging states whose frequencies are alike.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Alergia {
    /// The level of the test, above 0 and at most 1. A lower one merges more.
    pub alpha: f64,
}

impl Alergia {
    /// The learner whose test has the level `alpha`.
    pub fn new(alpha: f64) -> Self {
        Self { alpha }
    }
}

impl Default for Alergia {
    fn default() -> Self {
        Self::new(0.05)
    }
}

impl Learner for Alergia {
    fn profile(&self) -> Result<Profile> {
        if !(self.alpha > 0.0 && self.alpha <= 1.0) {
            return Err(Error::parameter("alergia", "alpha is above 0 and at most 1"));
        }
        Ok(Profile::new(Needs::Frequencies, "REG", Family::Regular).exact())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        self.profile()?;
        let engine = RedBlue::new(Choice::Best { blues: 1, enough: f64::INFINITY });
        let merged = engine.run(&Hoeffding::new(self.alpha, sample), sample, budget)?;
        with_backoff(&merged).map(Hypothesis::Stochastic)
    }
}

/// The counts, and one more state for all to back off to. It has the counts of all states
/// together, and each of its letters leads where that letter most often does.
fn with_backoff(merged: &Merged<Visits>) -> Result<Stochastic> {
    let last = merged.states.len() as State;
    let mut edges = Vec::new();
    let mut arrivals: FxHashMap<(Symbol, State), f64> = FxHashMap::default();
    for (&(from, letter, to), tally) in merged.edges.iter().zip(&merged.edge_tallies) {
        edges.push((from, NfaEdge { letter, to, weight: tally.all as f64 }));
        *arrivals.entry((letter, to)).or_default() += tally.all as f64;
    }
    let mut arrivals: Vec<_> = arrivals.into_iter().collect();
    arrivals.sort_by(|(a, x), (b, y)| a.0.cmp(&b.0).then(y.total_cmp(x)).then(a.1.cmp(&b.1)));
    for of_letter in arrivals.chunk_by(|a, b| a.0.0 == b.0.0) {
        let ((letter, to), weight) = (of_letter[0].0, of_letter.iter().map(|one| one.1).sum());
        edges.push((last, NfaEdge { letter, to, weight }));
    }
    let mut stops: Vec<f64> = merged.states.iter().map(|state| state.ending as f64).collect();
    stops.push(stops.iter().sum());
    let backoff = (0..=last).map(|state| (state < last).then_some(last)).collect();
    Stochastic::new(Nfa::weighted(stops, edges)?, backoff)
}

register!(Learner Alergia as "alergia" {
    summary: "Merges the states whose frequencies are alike, and keeps their probabilities",
    source: "Carrasco and Oncina 1994",
    example: "alergia(alpha=0.05)",
});
