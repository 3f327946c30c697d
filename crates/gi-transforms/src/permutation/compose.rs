//! The composition of two permutation families (Fernau and Sempere, section 3). Linear time.

use gi_core::step::Step;
use gi_core::{Result, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The family ξ(x) = p(q(x)), which shows a word as `q | p` does.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Composition {
    /// The family that is applied to a position last.
    pub p: Box<dyn Transform>,
    /// The family that is applied to a position first.
    pub q: Box<dyn Transform>,
}

impl Composition {
    /// `p` after `q`.
    pub fn new(p: impl Transform, q: impl Transform) -> Self {
        Self { p: Box::new(p), q: Box::new(q) }
    }
}

impl Transform for Composition {
    fn lower(&self) -> Result<Vec<Step>> {
        let [q, p] = [&self.q, &self.p].map(|family| super::reorders("compose", &**family));
        Ok(q?.into_iter().chain(p?).map(Step::Permute).collect())
    }

    fn notation(&self, inner: &str) -> String {
        self.q.notation(&self.p.notation(inner))
    }
}

register!(Transform Composition as "compose" {
    summary: "The composition p(q(x)) of two permutation families",
    source: "Fernau and Sempere 2000, section 3",
    example: "compose(psi, psi)",
    positional: 2,
});
