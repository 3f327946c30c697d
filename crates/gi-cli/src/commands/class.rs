//! `gi class`.

use clap::Args;

use super::Answer;
use crate::arguments::PipelineArgument;
use crate::console::Console;
use crate::error::Result;

/// Derive the class of languages that a pipeline learns, step by step
#[derive(Debug, Args)]
pub struct Class {
    #[command(flatten)]
    pipeline: PipelineArgument,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Class {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let pipeline = self.pipeline.read()?;
        let class = pipeline.class();
        if self.json {
            return console.json(class).map(|()| Answer::Yes);
        }
        let semilinear = if class.semilinear == Some(true) { "; semilinear" } else { "" };
        console.field("name", &class.name)?;
        console.field("class", format_args!("{class}{semilinear}"))?;
        // A very long stage is left to stick out of its column.
        let widths = class.steps.iter().map(|step| step.stage.chars().count());
        let width = widths.filter(|&width| width <= 80).max().unwrap_or(0);
        let steps = class
            .steps
            .iter()
            .map(|step| format!("{:width$}  {}: {}\n", step.stage, step.within, step.rule));
        console.field("steps", steps.collect::<String>())?;
        Ok(Answer::Yes)
    }
}
