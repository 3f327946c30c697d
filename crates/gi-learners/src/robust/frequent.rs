//! Minimum support, as in frequent pattern mining, in front of a learner of positive words. Words
//! with a rare letter are set aside, which may make other letters rare, until none is. That is our
//! own choice, and a heuristic. Linear time.

use gi_core::{
    Budget, Groups, Hypothesis, Learner, Needs, Profile, Result, Sample, Summary, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::subregular::Ktlss;

/// Behind a control stage, a word that breaks the pattern has letters that few other words have.
/// This learns from the words without such letters.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Frequent {
    /// The learner of the words that are kept.
    pub learner: Box<dyn Learner>,
    /// Each letter of a kept word occurs in at least this many distinct kept words.
    pub support: usize,
}

impl Frequent {
    /// `learner`, on the words whose letters have that support.
    pub fn new(learner: impl Learner, support: usize) -> Self {
        Self { learner: Box::new(learner), support }
    }
}

impl Default for Frequent {
    fn default() -> Self {
        Self::new(Ktlss::default(), 2)
    }
}

impl Learner for Frequent {
    fn profile(&self) -> Result<Profile> {
        super::profile("frequent", &*self.learner, Needs::Positive)
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let sample = sample.distinct();
        let (letters, count) = super::factors(&sample, false, budget)?;
        let uses = letters
            .iter()
            .enumerate()
            .flat_map(|(word, own)| own.iter().map(move |&one| (one as u32, word)));
        let words_with = Groups::new(count, uses);
        let mut support: Vec<usize> =
            (0..count).map(|letter| words_with.get(letter as u32).len()).collect();
        let mut rare: Vec<usize> =
            (0..count).filter(|&letter| support[letter] < self.support).collect();
        let mut kept = vec![true; sample.len()];
        while let Some(letter) = rare.pop() {
            for &word in words_with.get(letter as u32) {
                for &other in letters[word].iter().filter(|_| kept[word]) {
                    rare.extend((support[other] == self.support).then_some(other));
                    support[other] -= 1;
                }
                kept[word] = false;
            }
        }
        super::learn_kept("frequent", &*self.learner, &sample, &kept, budget)
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        let supports = [2, 3, summary.positives / 8].into_iter().filter(|&support| support > 1);
        let variants =
            supports.flat_map(|support| [1, 2].map(|k| Self::new(Ktlss::new(k), support)));
        variants.filter(|_| summary.transformed && !summary.labelled).collect()
    }
}

register!(Learner Frequent as "frequent" {
    summary: "Sets aside the words with rare letters, and learns from the rest",
    source: "Minimum support, after Agrawal and Srikant 1994",
    example: "frequent(ktlss(1), 2)",
    positional: 2,
});
