//! Evidence from equal labels, as in EDSM.
//!
//! Two different states that share one successor agree on all words through it. So the strongest
//! branch of the blue state counts in full only up to a few labels. Shared paths of positive words
//! break ties, which are the rule where words are long.

use super::marks::Marks;
use super::{Criterion, PrefixCounts};

/// The equal labels under one edge of the blue state that count in full.
const BRANCH_CAP: u32 = 6;

/// What the two sides of a merge have in common.
#[derive(Default)]
pub(super) struct Shared {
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

pub(super) struct Agreement {
    /// The worth of a label past [`BRANCH_CAP`].
    beyond_cap: f64,
}

impl Agreement {
    /// The criterion for that many letters.
    pub fn new(letters: usize) -> Self {
        // With more letters, the evidence for a right merge is often lopsided too.
        Self { beyond_cap: if letters <= 2 { 0.02 } else { 0.2 } }
    }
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
