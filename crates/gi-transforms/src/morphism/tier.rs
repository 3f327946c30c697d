//! The projection on a tier. In front of `ktlss` it gives the tier-based strictly local languages
//! (Heinz, Rawal and Tanner). Linear time.

use gi_core::step::{Morphism, Step};
use gi_core::{Error, Result, Summary, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Erases all letters but the named ones.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// The letters to keep.
    pub letters: Vec<String>,
}

impl Tier {
    /// Keeps `letters`.
    pub fn new<S: Into<String>>(letters: impl IntoIterator<Item = S>) -> Self {
        Self { letters: letters.into_iter().map(Into::into).collect() }
    }
}

impl Transform for Tier {
    fn lower(&self) -> Result<Vec<Step>> {
        if self.letters.is_empty() {
            return Err(Error::parameter("tier", "name the letters to keep, as in tier(a, b)"));
        }
        Ok(vec![Step::Morphism(Morphism::keeping(&self.letters))])
    }

    fn notation(&self, inner: &str) -> String {
        format!("TIER({{{}}}, {inner})", self.letters.join(","))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        // Learners of labelled words find tiers on their own, and over larger alphabets.
        let size = summary.alphabet.len();
        let subsets = if summary.labelled || size > 5 { 0..0 } else { 1..(1_usize << size) - 1 };
        let letters = |subset: usize| {
            summary.alphabet.texts().enumerate().filter(move |(at, _)| subset >> at & 1 == 1)
        };
        subsets.map(|subset| Self::new(letters(subset).map(|(_, text)| text))).collect()
    }
}

register!(Transform Tier as "tier" {
    summary: "Erases all letters but the named ones",
    source: "Heinz, Rawal and Tanner 2011",
    example: "tier(a, b)",
    positional: 1,
});
