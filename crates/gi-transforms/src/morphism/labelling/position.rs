//! Labels by position, which keeps the lengths of the sample.

use gi_core::{Label, Labelling, Symbol, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Labels each letter with its position, from 1.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Position {}

impl Labelling for Position {
    fn label<'a>(&self, _: &'a [Symbol], position: usize) -> Label<'a> {
        Label::Number(position as u32 + 1)
    }
}

register!(Labelling Position as "position" {
    summary: "Labels each letter with its position, from 1",
    source: "Fernau and Sempere 2000, section 6.1",
    example: "position",
});
