//! `gi query`.

use clap::Args;

use super::Answer;
use crate::arguments::PipelineArgument;
use crate::console::Console;
use crate::error::{Error, Result};

/// Learn by asking a teacher
#[derive(Debug, Args)]
pub struct Query {
    #[command(flatten)]
    pipeline: PipelineArgument,
}

impl Query {
    pub fn run(&self, _: &mut Console) -> Result<Answer> {
        Err(Error::Usage(format!("{} has no teacher to ask", self.pipeline.read()?)))
    }
}
