//! Evidence-driven state merging (Lang, Pearlmutter and Price).
//!
//! Of the merges that agree with the sample, the one is made that brings most equal labels together.
//! It needs far fewer words than RPNI, but no theorem says that it converges.
//!
//! Our own choices:
//! - Only states on the path of a positive word are colored, those with most words first, and the
//!   first whose best merge is beyond doubt is merged at once.
//! - Two different states that share one successor agree on all words through it. So the strongest
//!   branch of the blue state counts in full only up to a few labels.
//! - Shared paths of positive words break ties, which are the rule where words are long.
//!
//! For n states and k letters it tries about kn² merges, and some again as their evidence grows.

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::marks::Marks;
use super::tolerant::{Tolerant, Votes};
use super::{Choice, Criterion, PrefixCounts, RedBlue};

/// A merge with this many equal labels is made without a look at further blue states.
const BEYOND_DOUBT: f64 = 15.0;

/// The equal labels under one edge of the blue state that count in full.
const BRANCH_CAP: u32 = 6;

/// A longer search would take more than a few minutes.
const MOST_SEARCH: u32 = 10_000;

/// Learns a regular language from labelled words, by the merges with the most evidence.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Edsm {
    /// The work that a search for a smaller automaton may do, in millions of steps. It helps where
    /// the sample is small and sparse; 100 take up to a few seconds and half a gigabyte. At most 10,000.
    pub search: u32,
    /// The share of the labels that may be wrong, below 0.5. At 0 the automaton agrees with all.
    pub tolerance: f64,
}

impl Edsm {
    /// The learner with no search, for labels that are all right.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Learner for Edsm {
    fn profile(&self) -> Result<Profile> {
        if !(0.0..0.5).contains(&self.tolerance) {
            return Err(Error::parameter("edsm", "tolerance is at least 0 and below 0.5"));
        }
        if self.search > MOST_SEARCH {
            return Err(Error::parameter("edsm", format!("search is at most {MOST_SEARCH}")));
        }
        let profile = Profile::new(Needs::Labelled, "REG", Family::Regular).exact().heuristic();
        Ok(if self.tolerance > 0.0 { profile.inconsistent() } else { profile })
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        self.profile()?;
        let letters = sample.alphabet().len().max(1);
        // Looking at many blue states pays where each has few edges, and so much evidence.
        let choice = Choice::Best { blues: (512 / letters).max(16), enough: BEYOND_DOUBT };
        let engine = RedBlue { choice, search: u64::from(self.search) * 1_000_000 };
        let automaton = if self.tolerance > 0.0 {
            let criterion = Tolerant::new(self.tolerance, sample);
            engine.run(&criterion, sample, budget)?.automaton(Votes::accepts)
        } else {
            // With more letters, the evidence for a right merge is often lopsided too.
            let criterion = Agreement { beyond_cap: if letters <= 2 { 0.02 } else { 0.2 } };
            engine.run(&criterion, sample, budget)?.automaton(Marks::accepts)
        };
        automaton.map(Hypothesis::Automaton)
    }
}

/// What the two sides of a merge have in common.
#[derive(Default)]
struct Shared {
    labels: u32,
    live_states: u32,
    labels_before_branch: u32,
    strongest_earlier_branch: u32,
}

impl Shared {
    fn strongest_branch(&self) -> u32 {
        self.strongest_earlier_branch.max(self.labels - self.labels_before_branch)
    }
}

struct Agreement {
    /// The worth of a label past [`BRANCH_CAP`].
    beyond_cap: f64,
}

impl Criterion for Agreement {
    type Tally = Marks;
    type Evidence = Shared;

    fn tally(&self, prefix: &PrefixCounts) -> Marks {
        Marks::new(prefix, prefix.words)
    }

    fn join(&self, red: &mut Marks, blue: &Marks) {
        *red = red.plus(*blue);
    }

    fn priority(&self, blue: &Marks) -> Option<u64> {
        blue.live_weight()
    }

    fn compare(&self, red: &Marks, blue: &Marks, shared: &mut Shared) -> bool {
        shared.labels += u32::from(red.shares_label(*blue));
        shared.live_states += u32::from(red.shares_life(*blue));
        red.fits(*blue)
    }

    fn begin_branch(&self, shared: &mut Shared) {
        shared.strongest_earlier_branch = shared.strongest_branch();
        shared.labels_before_branch = shared.labels;
    }

    fn score(&self, shared: &Shared) -> Option<f64> {
        let excess = shared.strongest_branch().saturating_sub(BRANCH_CAP);
        let labels = f64::from(shared.labels - excess) + self.beyond_cap * f64::from(excess);
        // Less than any one label is worth.
        let paths = 0.01 * f64::from(shared.live_states) / (f64::from(shared.live_states) + 1.0);
        Some(labels + paths)
    }
}

register!(Learner Edsm as "edsm" {
    summary: "Merges the states whose labelled words agree most",
    source: "Lang, Pearlmutter and Price 1998",
    example: "edsm(search=100)",
});
