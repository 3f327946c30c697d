//! Takada's hierarchy: even linear control, applied again and again (Alquézar, 3.2).
//! Linear time at each level.

use gi_core::step::Step;
use gi_core::{Error, Result, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Linear;

/// The last level whose fan-out, 2^(level − 1), has 64 bits.
const MAX_LEVEL: usize = 64;

/// `linear(1, 1)`, `level` times.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Takada {
    /// The level in the hierarchy: 1 is even linear, and 2 holds ww.
    pub level: usize,
}

impl Takada {
    /// The coding for that level.
    pub fn new(level: usize) -> Self {
        Self { level }
    }
}

impl Transform for Takada {
    fn lower(&self) -> Result<Vec<Step>> {
        if self.level > MAX_LEVEL {
            return Err(Error::parameter("takada", format!("the level is at most {MAX_LEVEL}")));
        }
        Ok(vec![Linear::default().lower()?; self.level].concat())
    }

    fn notation(&self, inner: &str) -> String {
        (0..self.level).fold(inner.to_owned(), |inner, _| Linear::default().notation(&inner))
    }
}

register!(Transform Takada as "takada" {
    summary: "Reads from both ends at once, again and again",
    source: "Takada's hierarchy, after Alquézar 1997, section 3.2",
    example: "takada(2)",
    positional: 1,
});
