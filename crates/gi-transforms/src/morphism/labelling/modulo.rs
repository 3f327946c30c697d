//! Labels by position modulo m, which lets a local learner count.

use std::num::NonZeroU32;

use gi_core::{Label, Labelling, Symbol, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Labels each letter with its position modulo m.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Modulo {
    /// The period.
    pub m: NonZeroU32,
}

impl Labelling for Modulo {
    fn label<'a>(&self, _: &'a [Symbol], position: usize) -> Label<'a> {
        Label::Number((position as u32 + 1) % self.m)
    }
}

register!(Labelling Modulo as "modulo" {
    summary: "Labels each letter with its position modulo m",
    source: "Fernau and Sempere 2000, section 6.1",
    example: "modulo(2)",
    positional: 1,
});
