//! A letter-to-letter morphism h. The learner sees h(w), and the language is h⁻¹(L). Linear time.

use std::collections::BTreeMap;

use gi_core::step::{Morphism, Step};
use gi_core::{Result, Transform, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Renames some letters, and keeps the others.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Map {
    /// The new name of each letter that gets one.
    pub images: BTreeMap<String, String>,
}

impl Map {
    /// Renames the first of each pair to the second.
    pub fn new<S: Into<String>>(pairs: impl IntoIterator<Item = (S, S)>) -> Self {
        Self { images: pairs.into_iter().map(|(from, to)| (from.into(), to.into())).collect() }
    }
}

impl Transform for Map {
    fn lower(&self) -> Result<Vec<Step>> {
        Ok(vec![Step::Morphism(Morphism::renaming(self.images.clone()))])
    }

    fn notation(&self, inner: &str) -> String {
        format!("h⁻¹({inner})")
    }
}

register!(Transform Map as "map" {
    summary: "Renames letters, so that the learner cannot tell some apart",
    source: "Inverse letter morphisms; Fernau and Sempere 2000, section 6.1",
    example: "map(a=x, b=x)",
});
