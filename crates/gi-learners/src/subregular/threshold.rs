//! Locally threshold testable languages in the strict sense (Ruiz, España and García).
//!
//! As in `ktlss`, both ends of a word are marked and only the sample's factors of length k are
//! allowed. A factor that no word of the sample has t times may also occur no more often than in
//! the word that has it most. So `threshold(k, 1)` is `ktlss(k)`. The result is the smallest
//! language of the class that holds the sample. Learning and checking take one lookup a letter; the
//! automaton is exponential in the number of capped factors, and is built only on demand.

use gi_core::{
    Budget, Capped, Dfa, Error, Example, Factors, Family, Hypothesis, Learner, Needs, Online,
    Profile, Result, Summary, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::factor_graph::{Factor, FactorGraph};

/// Learns which factors a word may have, and how often if that is below a threshold.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Threshold {
    /// The length of the factors, end marks included.
    pub k: usize,
    /// A factor that one word has this often may occur any number of times.
    pub t: u32,
}

impl Threshold {
    /// The learner that counts factors of length `k` up to `t`.
    pub fn new(k: usize, t: u32) -> Self {
        Self { k, t }
    }
}

impl Default for Threshold {
    fn default() -> Self {
        Self::new(2, 2)
    }
}

impl Learner for Threshold {
    fn profile(&self) -> Result<Profile> {
        if self.k == 0 || self.t == 0 {
            return Err(Error::parameter("threshold", "k and t are at least 1"));
        }
        Ok(Profile::new(Needs::Positive, format!("({},{})-LTTSS", self.k, self.t), Family::Regular))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        Some(Box::new(Tallies {
            threshold: self.t,
            graph: FactorGraph::new(self.k.saturating_sub(1)),
            accepting: Vec::new(),
            tallies: Vec::new(),
            words: 0,
        }))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        let variants = [Self::new(1, 2), Self::new(1, 3), Self::new(2, 2)];
        variants.into_iter().filter(|_| !summary.transformed).collect()
    }
}

struct Tallies {
    threshold: u32,
    graph: FactorGraph,
    accepting: Vec<bool>,
    /// One for each factor.
    tallies: Vec<Tally>,
    words: u64,
}

/// The occurrences of a factor, up to the threshold.
#[derive(Clone, Default)]
struct Tally {
    most: u32,
    last_word: u64,
    in_last_word: u32,
}

impl Online for Tallies {
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        let (mut state, mut changed) = (0, false);
        self.words += 1;
        for &letter in example.word {
            let Factor { to, number, .. } = self.graph.step(state, letter, budget)?;
            self.tallies.extend((number as usize == self.tallies.len()).then(Tally::default));
            let tally = &mut self.tallies[number as usize];
            if tally.most < self.threshold {
                let before = if tally.last_word == self.words { tally.in_last_word } else { 0 };
                changed |= before == tally.most;
                let most = tally.most.max(before + 1);
                *tally = Tally { most, last_word: self.words, in_last_word: before + 1 };
            }
            state = to;
        }
        self.accepting.resize(self.graph.windows.len(), false);
        Ok(!std::mem::replace(&mut self.accepting[state as usize], true) || changed)
    }

    fn hypothesis(&self, _: &Budget) -> Result<Hypothesis> {
        let mut accepting = self.accepting.clone();
        accepting.resize(self.graph.windows.len(), false);
        let edges = self.graph.factors().map(|one| (one.from, one.letter, one.to));
        let factors = Dfa::new(accepting, edges)?;
        let cap = |Factor { from, letter, number, .. }| {
            let most = self.tallies[number as usize].most;
            // A factor with the start mark cannot occur twice anyway.
            let is_capped = most < self.threshold && !self.graph.windows.is_start(from);
            is_capped.then_some((from, letter, most))
        };
        let caps: Vec<_> = self.graph.factors().filter_map(cap).collect();
        if caps.is_empty() {
            return Ok(Hypothesis::Automaton(factors));
        }
        Ok(Hypothesis::Factors(Factors::Capped(Capped::new(factors, caps)?)))
    }
}

register!(Learner Threshold as "threshold" {
    summary: "Allows the sample's factors of length k, and caps those that no word has t times",
    source: "Ruiz, España and García 1998",
    example: "threshold(2, 2)",
    positional: 2,
});
