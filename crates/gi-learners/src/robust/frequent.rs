//! Minimum support, as in frequent pattern mining, in front of a learner of positive words. Words
//! with a rare letter are set aside, which may make other letters rare, until none is. That is our
//! own choice, and a heuristic. Linear time.

use gi_core::{
    Budget, Groups, Hypothesis, Learner, Needs, Profile, Result, Sample, Summary, Symbol, register,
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

    /// For each word, whether it is kept.
    fn supported(&self, sample: &Sample, budget: &Budget) -> Result<Vec<bool>> {
        let letters = sample.alphabet().symbols();
        // Each letter of each word, once.
        let (mut uses, mut last_words) = (Vec::new(), vec![None; letters.len()]);
        for (example, word) in sample.iter().zip(0_u32..) {
            budget.check_every(word as usize)?;
            let is_new =
                |letter: &&Symbol| last_words[**letter as usize].replace(word) != Some(word);
            uses.extend(example.word.iter().filter(is_new).map(|&letter| (letter, word)));
        }
        let words_with = Groups::new(letters.len(), uses.iter().copied());
        let letters_of =
            Groups::new(sample.len(), uses.iter().map(|&(letter, word)| (word, letter)));

        let mut support: Vec<_> = letters.clone().map(|one| words_with.get(one).len()).collect();
        let mut rare: Vec<_> =
            letters.filter(|&one| support[one as usize] < self.support).collect();
        let mut kept = vec![true; sample.len()];
        while let Some(letter) = rare.pop() {
            for &word in words_with.get(letter) {
                if std::mem::take(&mut kept[word as usize]) {
                    for &other in letters_of.get(word) {
                        rare.extend((support[other as usize] == self.support).then_some(other));
                        support[other as usize] -= 1;
                    }
                }
            }
        }
        Ok(kept)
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
        let kept = self.supported(&sample, budget)?;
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
