//! k-reversible languages (Angluin), as the function distinguishable ones whose function is the
//! last k letters.
//!
//! If `uvx` and `wvx` are in the language and v has k letters, then `uv` and `wv` go on alike. The
//! result is the smallest such language that holds the sample, in O(n log n) for n letters.

use gi_core::{Budget, Family, Learner, Needs, Online, Profile, Result, Summary, Symbol, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::closure::{Closure, Function, Step, Value};
use crate::subregular::FactorGraph;

/// Learns the smallest k-reversible language that holds the sample.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Reversible {
    /// How many letters the reversed automaton may look ahead to be deterministic.
    pub k: usize,
}

impl Reversible {
    /// The learner with a lookahead of `k`.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Learner for Reversible {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Positive, format!("{}-REV", self.k), Family::Regular))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        Some(Box::new(Closure::new(FactorGraph::new(self.k))))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        (0..=if summary.transformed { 1 } else { 2 }).map(Self::new).collect()
    }
}

impl Function for FactorGraph {
    fn steps(
        &mut self,
        _: &[Symbol],
        mut value: Value,
        rest: &[Symbol],
        budget: &Budget,
    ) -> Result<Vec<Step>> {
        let mut steps = Vec::with_capacity(rest.len());
        for &letter in rest {
            let factor = self.step(value, letter, budget)?;
            value = factor.to;
            steps.push(Step { value, origin: factor.number });
        }
        Ok(steps)
    }
}

register!(Learner Reversible as "reversible" {
    summary: "Merges prefixes that end in the same k letters and share a continuation",
    source: "Angluin 1982",
    example: "reversible(1)",
    positional: 1,
});
