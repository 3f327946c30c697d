//! The complements of another learner's languages.
//!
//! The inner learner is shown the negative words as its positive ones, and its verdicts are
//! inverted. So the complements of a class that is identifiable from positive words are
//! identifiable from labelled ones, at the same cost. An inner learner of positive words never sees
//! the words of the language, and the result may reject some of them.

use gi_core::{
    Budget, Error, Example, Family, Hypothesis, Learner, Needs, Online, Profile, Result, Sample,
    Summary, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::subregular::Ktlss;

const NO_NEGATIVES: Error = Error::EmptySample { wanted: "negative examples" };

/// Learns the negative words, and accepts all others.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Complement {
    /// A learner of positive or labelled words.
    pub learner: Box<dyn Learner>,
}

impl Complement {
    /// The complement of what `learner` makes of the negative words.
    pub fn new(learner: impl Learner) -> Self {
        Self { learner: Box::new(learner) }
    }
}

/// The example with the other label, if a learner that `needs` such words reads it.
fn inverted(example: Example<'_>, needs: Needs) -> Option<Example<'_>> {
    let positive = !example.positive;
    (positive || needs == Needs::Labelled).then_some(Example { positive, ..example })
}

impl Learner for Complement {
    fn profile(&self) -> Result<Profile> {
        let inner = self.learner.profile()?;
        if !matches!(inner.needs, Needs::Positive | Needs::Labelled) {
            return Err(Error::Pairing {
                reason: format!(
                    "{} learns from {}, which negative words do not give",
                    self.learner.expression(),
                    inner.needs
                ),
                instead: "use a learner of plain words, as in complement(ktlss(2))".to_owned(),
            });
        }
        let is_regular = inner.within == Family::Regular;
        Ok(Profile {
            needs: Needs::Labelled,
            class: format!("co-{}", inner.class),
            within: if is_regular { Family::Regular } else { Family::Other },
            exact: inner.exact && is_regular,
            consistent: inner.consistent && inner.needs == Needs::Labelled,
            ..inner
        })
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        sample.negatives().next().ok_or(NO_NEGATIVES)?;
        let needs = self.learner.profile()?.needs;
        let shown = sample.with_examples(sample.iter().filter_map(|one| inverted(one, needs)));
        Ok(self.learner.learn(&shown, budget)?.complement())
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        let needs = self.learner.profile().ok()?.needs;
        Some(Box::new(Inverting { inner: self.learner.online()?, needs, has_negatives: false }))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        let variants = [Self::new(Ktlss::new(2)), Self::new(Ktlss::new(3))];
        variants.into_iter().filter(|_| summary.labelled && !summary.transformed).collect()
    }
}

struct Inverting {
    inner: Box<dyn Online>,
    needs: Needs,
    has_negatives: bool,
}

impl Online for Inverting {
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        self.has_negatives |= !example.positive;
        inverted(example, self.needs).map_or(Ok(false), |shown| self.inner.observe(shown, budget))
    }

    fn hypothesis(&self, budget: &Budget) -> Result<Hypothesis> {
        if !self.has_negatives {
            return Err(NO_NEGATIVES);
        }
        Ok(self.inner.hypothesis(budget)?.complement())
    }
}

register!(Learner Complement as "complement" {
    summary: "Learns the negative words with another learner, and accepts all other words",
    source: "Gold 1967; Rogers and Lambert 2019",
    example: "complement(ktlss(2))",
    positional: 1,
});
