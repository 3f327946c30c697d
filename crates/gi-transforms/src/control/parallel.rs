//! Control words of the universal parallel grammars (Fernau and Sempere, Definition 16). Linear time.

use gi_core::step::{Direction, Layout, Step, Track};
use gi_core::{Error, Result, Summary, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Cuts a word into equal parts, and reads one letter of each at a step.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Parallel {
    /// For each part, L or R: the end at which it is started.
    pub directions: String,
}

impl Parallel {
    /// The coding for `directions`, such as `"LRL"`.
    pub fn new(directions: &str) -> Self {
        Self { directions: directions.to_owned() }
    }
}

impl Transform for Parallel {
    fn lower(&self) -> Result<Vec<Step>> {
        let directions =
            Direction::list(&self.directions).map_err(|why| Error::parameter("parallel", why))?;
        let tracks = directions.into_iter().map(|direction| Track { width: 1, direction });
        Ok(Step::control(Layout::new("parallel", tracks)?))
    }

    fn notation(&self, inner: &str) -> String {
        format!("CONTROL(G_{{{}}}, {inner})", self.directions.to_uppercase())
    }

    fn propose(_: &Summary) -> Vec<Self> {
        ["LL", "RR", "RL", "LLL", "LRL", "LLR", "LRR", "LLLL", "LRLR"].map(Self::new).to_vec()
    }
}

register!(Transform Parallel as "parallel" {
    summary: "Reads equal parts of a word in step: LL shows abcde as (a,c) (b,d) [e]",
    source: "Fernau and Sempere 2000, Definition 16",
    example: "parallel(LLL)",
    positional: 1,
});
