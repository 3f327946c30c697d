//! A noise filter in the manner of Brodley and Friedl, in front of a learner of positive words. A
//! positive word is taken for mislabelled if it has a pair of neighbouring letters that is nearly
//! always negative. That test is our own choice, and a heuristic. Linear time.

use gi_core::{
    Budget, Error, Hypothesis, Learner, Needs, Profile, Result, Sample, Summary, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::distinguishable::Reversible;
use crate::subregular::Ktlss;

/// One wrong positive word can make a learner of positive words accept far too much. This uses
/// the negative words to find such words, and learns from the other positive ones.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Denoised {
    /// The learner of the positive words that are kept.
    pub learner: Box<dyn Learner>,
    /// A pair of letters is suspect if positive words have it less than this times as often as negative ones.
    pub ratio: f64,
}

impl Denoised {
    /// `learner`, on the positive words without a suspect pair.
    pub fn new(learner: impl Learner) -> Self {
        Self { learner: Box::new(learner), ratio: 0.25 }
    }
}

impl Default for Denoised {
    fn default() -> Self {
        Self::new(Ktlss::default())
    }
}

impl Learner for Denoised {
    fn profile(&self) -> Result<Profile> {
        if !(0.0..=1.0).contains(&self.ratio) {
            return Err(Error::parameter("denoised", "the ratio is between 0 and 1"));
        }
        super::profile("denoised", &*self.learner, Needs::Labelled)
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let (pairs, count) = super::factors(sample, true, budget)?;
        let (mut words_with, mut words) = (vec![[0.0; 2]; count], [0.0; 2]);
        for (example, own) in sample.iter().zip(&pairs) {
            let label = usize::from(example.positive);
            words[label] += 1.0;
            own.iter().for_each(|&pair| words_with[pair][label] += 1.0);
        }
        let is_sound = |&pair: &usize| {
            words_with[pair][1] * words[0] >= self.ratio * words_with[pair][0] * words[1]
        };
        let kept: Vec<bool> = pairs.iter().map(|own| own.iter().all(is_sound)).collect();
        super::learn_kept("denoised", &*self.learner, sample, &kept, budget)
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        let variants =
            [Self::new(Ktlss::new(1)), Self::new(Ktlss::new(2)), Self::new(Reversible::new(0))];
        variants.into_iter().filter(|_| summary.labelled).collect()
    }
}

register!(Learner Denoised as "denoised" {
    summary: "Sets aside the positive words that look mislabelled, and learns from the rest",
    source: "Noise filtering, after Brodley and Friedl 1999",
    example: "denoised(ktlss(2))",
    positional: 1,
});
