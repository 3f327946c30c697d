//! k-gram models: the stochastic k-testable languages (García and Vidal).
//!
//! The chance of a letter, or of the end, depends on the k − 1 letters before it, with the start
//! marked. The unsmoothed model is the maximum likelihood one, and has the language of `ktlss(k)`.
//! For scoring, each context backs off to the one without its first letter, by Witten and Bell's
//! rule. Counting takes one lookup a letter, and constant time for each distinct gram of up to k letters.

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grams::Counts;

/// Learns the probability of each letter after the k − 1 before it.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ngram {
    /// The length of the k-grams: 2 for bigrams.
    pub k: usize,
}

impl Ngram {
    /// The learner of `k`-grams.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for Ngram {
    fn default() -> Self {
        Self::new(2)
    }
}

impl Learner for Ngram {
    fn profile(&self) -> Result<Profile> {
        if self.k == 0 {
            return Err(Error::parameter("ngram", "k is at least 1"));
        }
        Ok(Profile::new(Needs::Frequencies, format!("{}-GRAM", self.k), Family::Regular))
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let mut counts = Counts::new(self.k);
        for (index, example) in sample.iter().filter(|example| example.count > 0).enumerate() {
            budget.check_every(index)?;
            counts.add_word(example.word, example.count, budget)?;
        }
        counts.into_automaton().map(Hypothesis::Stochastic)
    }
}

register!(Learner Ngram as "ngram" {
    summary: "Gives each letter a probability after the k - 1 before it, smoothed by shorter contexts",
    source: "García and Vidal 1990; Witten and Bell 1991",
    example: "ngram(3)",
    positional: 1,
});
