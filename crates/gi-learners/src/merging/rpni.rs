//! Regular positive and negative inference (Oncina and García).
//!
//! The prefixes of the positive words are taken by length and then by letters, and each is merged
//! into the first earlier state that leaves every negative word rejected. The result agrees with the
//! sample, and is the minimal automaton of the target once the sample holds a characteristic one.
//! For n states, k letters and a sample of length m it tries at most kn² merges of O(m log k) each;
//! most end after a few steps.

use gi_core::{Budget, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::marks::Marks;
use super::{Choice, Criterion, PrefixCounts, RedBlue};

/// Learns any regular language from labelled words, by the first merge that agrees with them.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rpni {}

impl Rpni {
    /// The learner.
    pub fn new() -> Self {
        Self {}
    }
}

impl Learner for Rpni {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Labelled, "REG", Family::Regular).exact())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let merged = RedBlue::new(Choice::First).run(&Consistency, sample, budget)?;
        merged.automaton(Marks::accepts).map(Hypothesis::Automaton)
    }
}

/// A state weighs the more, the earlier its first prefix of a positive word comes.
struct Consistency;

impl Criterion for Consistency {
    type Tally = Marks;
    type Evidence = ();

    fn tally(&self, prefix: &PrefixCounts) -> Marks {
        Marks::new(prefix, if prefix.positives > 0 { Marks::MAX_WEIGHT - prefix.rank } else { 0 })
    }

    fn join(&self, red: &mut Marks, blue: &Marks) {
        *red = red.max(*blue);
    }

    fn priority(&self, blue: &Marks) -> Option<u64> {
        blue.live_weight()
    }

    fn compare(&self, red: &Marks, blue: &Marks, (): &mut ()) -> bool {
        red.fits(*blue)
    }

    fn score(&self, (): &()) -> Option<f64> {
        Some(0.0)
    }
}

register!(Learner Rpni as "rpni" {
    summary: "Merges each state into the first that the labelled words allow",
    source: "Oncina and García 1992",
    example: "rpni",
});
