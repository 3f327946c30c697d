//! Labels by the part of the word, which keeps the order of events whatever their speed.

use std::num::NonZeroU32;

use gi_core::{Label, Labelling, Symbol, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Labels each letter with the one of m equal intervals that it is in.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Intervals {
    /// The number of intervals.
    pub m: NonZeroU32,
}

impl Labelling for Intervals {
    fn label<'a>(&self, word: &'a [Symbol], position: usize) -> Label<'a> {
        Label::Number((position as u64 * u64::from(self.m.get()) / word.len() as u64) as u32 + 1)
    }
}

register!(Labelling Intervals as "intervals" {
    summary: "Labels each letter with the one of m equal intervals that it is in",
    source: "Fernau and Sempere 2000, section 6.1",
    example: "intervals(3)",
    positional: 1,
});
