//! The family that reads a word from both ends in turn (Fernau and Sempere, Example 3 and
//! Theorem 13). Linear time.

use gi_core::step::{Layout, Reorder, Step, Track};
use gi_core::{Result, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Shows `left` letters from the left end, then `right` from the right end, and so on inwards.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Psi {
    /// Letters from the left end at each turn.
    pub left: usize,
    /// Letters from the right end at each turn.
    pub right: usize,
}

impl Psi {
    /// The family of Theorem 13 for that pair.
    pub fn new(left: usize, right: usize) -> Self {
        Self { left, right }
    }
}

impl Default for Psi {
    fn default() -> Self {
        Self::new(1, 1)
    }
}

impl Transform for Psi {
    fn lower(&self) -> Result<Vec<Step>> {
        let layout = Layout::new("psi", [Track::left(self.left), Track::right(self.right)])?;
        Ok(vec![Step::Permute(Reorder::Tracks(layout))])
    }

    fn notation(&self, inner: &str) -> String {
        match (self.left, self.right) {
            (1, 1) => format!("Ψ({inner})"),
            (left, right) => format!("Ψ_{{{left},{right}}}({inner})"),
        }
    }
}

register!(Transform Psi as "psi" {
    summary: "Reads a word from both ends in turn: abcde is shown as aebdc",
    source: "Fernau and Sempere 2000, Example 3 and Theorem 13",
    example: "psi(left=2, right=1)",
    aliases: &["Ψ"],
});
