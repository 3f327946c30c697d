//! Control words of the right-linear universal grammar G_{0,k} (Fernau and Sempere, Example 5).
//! Linear time.

use gi_core::step::{Layout, Step, Track};
use gi_core::{Result, Summary, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Reads a word `k` letters at a time.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Control {
    /// The number of letters in a control letter.
    pub k: usize,
}

impl Control {
    /// The coding of G_{0,k}.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new(2)
    }
}

impl Transform for Control {
    fn lower(&self) -> Result<Vec<Step>> {
        Ok(Step::control(Layout::new("control", [Track::left(self.k)])?))
    }

    fn notation(&self, inner: &str) -> String {
        format!("CONTROL(G_{{0,{}}}, {inner})", self.k)
    }

    fn propose(_: &Summary) -> Vec<Self> {
        vec![Self::new(2), Self::new(3)]
    }
}

register!(Transform Control as "control" {
    summary: "Reads k letters at a time: abcde is shown as (ab) (cd) [e]",
    source: "Fernau and Sempere 2000, Example 5",
    example: "control(2)",
    positional: 1,
});
