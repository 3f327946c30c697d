//! Control words of the universal (left, right)-linear grammar (Fernau and Sempere, Definition 11).
//! Linear time.

use gi_core::step::{Layout, Step, Track};
use gi_core::{Result, Summary, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Reads `left` letters from the left end and `right` from the right end at each step.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Linear {
    /// Letters from the left end at each step.
    pub left: usize,
    /// Letters from the right end at each step.
    pub right: usize,
}

impl Linear {
    /// The coding for rules with that many letters on each side.
    pub fn new(left: usize, right: usize) -> Self {
        Self { left, right }
    }
}

impl Default for Linear {
    fn default() -> Self {
        Self::new(1, 1)
    }
}

impl Transform for Linear {
    fn lower(&self) -> Result<Vec<Step>> {
        Ok(Step::control(Layout::new(
            "linear",
            [Track::left(self.left), Track::right(self.right)],
        )?))
    }

    fn notation(&self, inner: &str) -> String {
        match (self.left, self.right) {
            (1, 1) => format!("CONTROL(H_0, {inner})"),
            (left, right) => format!("CONTROL(H_{{{left},{right}}}, {inner})"),
        }
    }

    fn propose(_: &Summary) -> Vec<Self> {
        // Equal widths are σ's.
        [(2, 1), (1, 2), (3, 1), (1, 3), (3, 2), (2, 3), (4, 1), (1, 4)]
            .map(|(left, right)| Self::new(left, right))
            .to_vec()
    }
}

register!(Transform Linear as "linear" {
    summary: "Reads from both ends at once: abcde is shown as (a,e) (b,d) [c]",
    source: "Takada 1988; Fernau and Sempere 2000, Definition 11",
    example: "linear(2, 1)",
    positional: 2,
});
