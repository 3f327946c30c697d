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

use super::{Choice, Criterion, Prefix, RedBlue};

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
        merged.automaton(|state| state.marks.accepts()).map(Hypothesis::Automaton)
    }
}

/// Which kinds of word meet a state.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Marks(u32);

impl Marks {
    const ACCEPTED: u32 = 1;
    const REJECTED: u32 = 2;
    const LABELS: u32 = Self::ACCEPTED | Self::REJECTED;
    const LIVE: u32 = 4;

    pub fn of(prefix: &Prefix) -> Self {
        let mark = |count: u64, mark: u32| u32::from(count > 0) * mark;
        let labels = mark(prefix.accepted, Self::ACCEPTED) | mark(prefix.rejected, Self::REJECTED);
        Self(labels | mark(prefix.positives, Self::LIVE))
    }

    pub fn either(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn both(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn accepts(self) -> bool {
        self.0 & Self::ACCEPTED != 0
    }

    pub fn is_labelled(self) -> bool {
        self.0 & Self::LABELS != 0
    }

    pub fn is_consistent(self) -> bool {
        self.0 & Self::LABELS != Self::LABELS
    }

    /// Whether a positive word passes through the state or ends in it.
    pub fn is_live(self) -> bool {
        self.0 & Self::LIVE != 0
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Block {
    marks: Marks,
    /// Higher, the earlier its first prefix of a positive word comes; 0 if it has none.
    earliness: u32,
}

struct Consistency;

impl Criterion for Consistency {
    type Tally = Block;
    type Evidence = ();

    fn tally(&self, prefix: &Prefix) -> Block {
        let marks = Marks::of(prefix);
        Block { marks, earliness: if marks.is_live() { u32::MAX - prefix.rank } else { 0 } }
    }

    fn join(&self, red: &mut Block, blue: &Block) {
        red.marks = red.marks.either(blue.marks);
        red.earliness = red.earliness.max(blue.earliness);
    }

    fn priority(&self, blue: &Block) -> Option<u64> {
        blue.marks.is_live().then_some(blue.earliness.into())
    }

    fn compare(&self, red: &Block, blue: &Block, (): &mut ()) -> bool {
        red.marks.either(blue.marks).is_consistent()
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
