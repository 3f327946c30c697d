//! The perfect shuffle, which puts each letter of ww next to its copy.

use gi_plugins::prelude::*;

/// Cuts a word in half, and shows the letters of the two halves in turn.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shuffle {}

impl Permutation for Shuffle {
    fn image(&self, length: usize, position: usize) -> usize {
        let half = length.div_ceil(2);
        if position <= half { 2 * position - 1 } else { 2 * (position - half) }
    }

    fn propose(_: &Summary) -> Vec<Self> {
        vec![Self {}]
    }
}

register!(Transform Shuffle as "shuffle" {
    summary: "Interleaves the two halves of a word: abcdef is shown as adbecf",
    source: "Diaconis, Graham and Kantor 1983",
    example: "shuffle",
});
