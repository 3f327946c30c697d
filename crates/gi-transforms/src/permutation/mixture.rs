//! One permutation family for short words and another for long ones (Fernau and Sempere,
//! section 3). Linear time; the grammar counts letters up to the threshold.

use gi_core::step::{Reorder, Step};
use gi_core::{Result, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// `short` below the length `threshold`, else `long`.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mixture {
    /// The family for words below the threshold.
    pub short: Box<dyn Transform>,
    /// The first length that is long.
    pub threshold: usize,
    /// The family for the other words.
    pub long: Box<dyn Transform>,
}

impl Mixture {
    /// `short` below the length `threshold`, else `long`.
    pub fn new(short: impl Transform, threshold: usize, long: impl Transform) -> Self {
        Self { short: Box::new(short), threshold, long: Box::new(long) }
    }
}

impl Transform for Mixture {
    fn lower(&self) -> Result<Vec<Step>> {
        Ok(vec![Step::Permute(Reorder::ByLength {
            threshold: self.threshold,
            short: super::reorders("mixture", &*self.short)?,
            long: super::reorders("mixture", &*self.long)?,
        })])
    }
}

register!(Transform Mixture as "mixture" {
    summary: "One permutation family below a length, another from there on",
    source: "Fernau and Sempere 2000, section 3",
    example: "mixture(reverse, 5, psi)",
    positional: 3,
});
