//! The mirror image (Fernau and Sempere, section 3). Linear time.

use gi_core::step::{Layout, Reorder, Step};
use gi_core::{Result, Summary, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Shows a word from right to left.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reverse {}

impl Transform for Reverse {
    fn lower(&self) -> Result<Vec<Step>> {
        Ok(vec![Step::Permute(Reorder::Tracks(Layout::reversed()))])
    }

    fn notation(&self, inner: &str) -> String {
        format!("REVERSE({inner})")
    }

    fn propose(_: &Summary) -> Vec<Self> {
        vec![Self {}]
    }
}

register!(Transform Reverse as "reverse" {
    summary: "Reads a word from right to left",
    source: "Fernau and Sempere 2000, section 3",
    example: "reverse",
});
