//! A noise filter in the manner of Brodley and Friedl, in front of a learner of positive words. A
//! positive word is taken for mislabelled if it has a pair of neighbouring letters that is nearly
//! always negative. That test is our own choice, and a heuristic. Linear time.

use gi_core::{
    Budget, Error, Hypothesis, Learner, Needs, Profile, Result, Sample, Summary, Symbol, register,
};
use rustc_hash::FxHashMap;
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
        let mut uses: FxHashMap<_, Uses> = FxHashMap::default();
        for (example, number) in sample.iter().zip(1..) {
            budget.check_every(number as usize)?;
            for pair in pairs(example.word) {
                let uses = uses.entry(pair).or_default();
                if std::mem::replace(&mut uses.last_word, number) != number {
                    *if example.positive { &mut uses.positive } else { &mut uses.negative } += 1;
                }
            }
        }
        let positives = sample.positives().count() as f64;
        let negatives = sample.len() as f64 - positives;
        let is_sound = |pair| {
            let Uses { positive, negative, .. } = uses[&pair];
            f64::from(positive) * negatives >= self.ratio * f64::from(negative) * positives
        };
        let kept: Vec<_> =
            sample.iter().map(|one| one.positive && pairs(one.word).all(is_sound)).collect();
        drop(uses);
        super::learn_kept("denoised", &*self.learner, sample, &kept, budget)
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        let variants =
            [Self::new(Ktlss::new(1)), Self::new(Ktlss::new(2)), Self::new(Reversible::new(0))];
        variants.into_iter().filter(|_| summary.labelled).collect()
    }
}

/// How many words of each label have a pair, and the last that did, counted from 1.
#[derive(Clone, Copy, Default)]
struct Uses {
    positive: u32,
    negative: u32,
    last_word: u32,
}

/// The pairs of neighbours in `word`, with a mark at both ends.
fn pairs(word: &[Symbol]) -> impl Iterator<Item = (Symbol, Symbol)> {
    const MARK: Symbol = Symbol::MAX;
    let letters = word.iter().copied();
    [MARK].into_iter().chain(letters.clone()).zip(letters.chain([MARK]))
}

register!(Learner Denoised as "denoised" {
    summary: "Sets aside the positive words that look mislabelled, and learns from the rest",
    source: "Noise filtering, after Brodley and Friedl 1999",
    example: "denoised(ktlss(2))",
    positional: 1,
});
