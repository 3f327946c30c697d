//! Sempere and García's σ, which joins the two ends of a word (Alquézar, 3.1.2.1). Linear time.

use gi_core::step::{Block, Layout, Reorder, Step, Track};
use gi_core::{Result, Summary, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// `linear(1, 1)` without the final letter where that is empty.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sigma {}

impl Transform for Sigma {
    fn lower(&self) -> Result<Vec<Step>> {
        let layout = Layout::new("sigma", [Track::left(1), Track::right(1)])?;
        let block = Block::new(layout.clone()).without_empty_final();
        Ok(vec![Step::Permute(Reorder::Tracks(layout)), Step::Block(block)])
    }

    fn notation(&self, inner: &str) -> String {
        format!("σ⁻¹({inner})")
    }

    fn propose(_: &Summary) -> Vec<Self> {
        vec![Self {}]
    }
}

register!(Transform Sigma as "sigma" {
    summary: "Joins the two ends of a word: abcd is shown as (a,d) (b,c)",
    source: "Sempere and García 1994, after Alquézar 1997, section 3.1.2.1",
    example: "sigma",
    aliases: &["σ"],
});
