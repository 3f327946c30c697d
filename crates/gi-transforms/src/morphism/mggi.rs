//! The morphic generator method (Fernau and Sempere, section 6.1). The learner sees labelled
//! letters, and a word is in the language if any labelling of it is accepted. Membership runs a
//! nondeterministic automaton, in time linear in the word.

use gi_core::step::Step;
use gi_core::{Labelling, Result, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Labels the letters for the learner, and drops the labels from what it finds.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mggi {
    /// How to label each letter.
    pub labelling: Box<dyn Labelling>,
}

impl Mggi {
    /// The method with that labelling.
    pub fn new(labelling: impl Labelling) -> Self {
        Self { labelling: Box::new(labelling) }
    }
}

impl Default for Mggi {
    fn default() -> Self {
        Self::new(super::Position {})
    }
}

impl Transform for Mggi {
    fn lower(&self) -> Result<Vec<Step>> {
        Ok(vec![Step::Label(self.labelling.clone().into())])
    }

    fn notation(&self, inner: &str) -> String {
        format!("h({inner})")
    }
}

register!(Transform Mggi as "mggi" {
    summary: "Labels the letters for the learner, then drops the labels: a heuristic",
    source: "García, Vidal and Casacuberta 1987; Fernau and Sempere 2000, section 6.1",
    example: "mggi(modulo(2))",
    positional: 1,
});
