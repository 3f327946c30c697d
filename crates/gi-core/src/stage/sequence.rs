//! A sequence of transforms is a transform.

use std::any::Any;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::step::{MAX_STEPS, Step};
use crate::{Error, Result, Transform, register};

pub(super) const NAME: &str = "sequence";

/// Transforms, one after the other.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sequence {
    /// The transforms, in the order in which a word meets them.
    stages: Vec<Box<dyn Transform>>,
}

impl Sequence {
    /// These transforms, with any sequence among them spliced in.
    pub fn new(transforms: Vec<Box<dyn Transform>>) -> Self {
        let mut stages = Vec::new();
        for transform in transforms {
            match (&*transform as &dyn Any).downcast_ref::<Self>() {
                Some(inner) => stages.extend(inner.stages.iter().cloned()),
                None => stages.push(transform),
            }
        }
        Self { stages }
    }

    /// The transforms, in the order in which a word meets them.
    pub fn stages(&self) -> &[Box<dyn Transform>] {
        &self.stages
    }
}

impl Transform for Sequence {
    fn lower(&self) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for stage in &self.stages {
            steps.extend(stage.lower()?);
            if steps.len() > MAX_STEPS {
                let reason = format!("a pipeline has {MAX_STEPS} steps at most");
                return Err(Error::parameter(stage.entry().name, reason));
            }
        }
        Ok(steps)
    }

    fn notation(&self, inner: &str) -> String {
        self.stages.iter().rfold(inner.to_owned(), |inner, stage| stage.notation(&inner))
    }
}

register!(Transform Sequence as "sequence" {
    summary: "Transforms one after the other, as `|` writes them",
    source: "Fernau and Sempere 2000, section 5",
    example: "sequence(psi, control(2))",
    positional: 1,
});
