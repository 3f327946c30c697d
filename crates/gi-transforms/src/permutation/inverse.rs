//! The inverse of a permutation family (Fernau and Sempere, section 3). Linear time.

use gi_core::step::Step;
use gi_core::{Result, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The family that undoes another.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Inverse {
    /// The family to undo.
    pub family: Box<dyn Transform>,
}

impl Inverse {
    /// The inverse of `family`.
    pub fn new(family: impl Transform) -> Self {
        Self { family: Box::new(family) }
    }
}

impl Transform for Inverse {
    fn lower(&self) -> Result<Vec<Step>> {
        let reorders = super::reorders("inverse", &*self.family)?;
        Ok(reorders.iter().rev().map(|reorder| Step::Permute(reorder.inverse())).collect())
    }

    fn notation(&self, inner: &str) -> String {
        let family = self.family.notation("·");
        match family.strip_suffix("(·)") {
            Some(name) => format!("{name}⁻¹({inner})"),
            None => format!("[{family}]⁻¹({inner})"),
        }
    }
}

register!(Transform Inverse as "inverse" {
    summary: "Undoes a permutation family",
    source: "Fernau and Sempere 2000, section 3",
    example: "inverse(psi)",
    positional: 1,
});
