//! Labels by context, with which `ktlss(2)` sees as far as `ktlss(k + 2)`.

use gi_core::{Label, Labelling, Symbol, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Labels each letter with the k letters before it.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Previous {
    /// The number of letters.
    pub k: usize,
}

impl Labelling for Previous {
    fn label<'a>(&self, word: &'a [Symbol], position: usize) -> Label<'a> {
        Label::Letters(&word[position.saturating_sub(self.k)..position])
    }
}

register!(Labelling Previous as "previous" {
    summary: "Labels each letter with the k letters before it",
    source: "Fernau and Sempere 2000, section 6.1",
    example: "previous(1)",
    positional: 1,
});
