//! The tally of a state under labels that are all right.
//!
//! Merging waits for memory more than for anything else, so this is packed into four bytes.

use super::PrefixCounts;

const ACCEPTED: u32 = 1;
const REJECTED: u32 = 2;
const LABELS: u32 = ACCEPTED | REJECTED;
const LIVE: u32 = 4;
const FLAGS: u32 = LABELS | LIVE;
const FLAG_BITS: u32 = FLAGS.count_ones();

/// Which kinds of word meet a state, and a weight.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Marks(u32);

impl Marks {
    /// No sample has more prefixes than this.
    pub const MAX_WEIGHT: u32 = u32::MAX >> FLAG_BITS;

    pub fn new(prefix: &PrefixCounts, weight: u32) -> Self {
        let flag = |count: u64, flag: u32| u32::from(count > 0) * flag;
        let labels = flag(prefix.accepted, ACCEPTED) | flag(prefix.rejected, REJECTED);
        Self(weight << FLAG_BITS | labels | flag(prefix.positives, LIVE))
    }

    /// The marks of both, and the sum of their weights.
    pub fn plus(self, other: Self) -> Self {
        Self((self.0 + (other.0 & !FLAGS)) | other.0 & FLAGS)
    }

    /// The marks of both, and the larger weight.
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0) | (self.0 | other.0) & FLAGS)
    }

    /// The weight, if a positive word passes through the state or ends in it.
    pub fn live_weight(self) -> Option<u64> {
        (self.0 & LIVE != 0).then_some(u64::from(self.0 >> FLAG_BITS))
    }

    pub fn accepts(&self) -> bool {
        self.0 & ACCEPTED != 0
    }

    /// Whether no word that ends in one contradicts a word that ends in the other.
    pub fn fits(self, other: Self) -> bool {
        (self.0 | other.0) & LABELS != LABELS
    }

    pub fn shares_label(self, other: Self) -> bool {
        self.0 & other.0 & LABELS != 0
    }

    pub fn shares_life(self, other: Self) -> bool {
        self.0 & other.0 & LIVE != 0
    }
}
