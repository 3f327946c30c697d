//! `gi schema`.

use clap::Args;

use super::Answer;
use crate::console::Console;
use crate::error::Result;

/// Print the JSON Schema of configs
#[derive(Debug, Args)]
pub struct Schema {
    /// Print it on one line
    #[arg(long)]
    json: bool,
}

impl Schema {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let schema = gi_plugins::catalog::config_schema();
        if self.json { console.json(&schema) } else { console.line(format_args!("{schema:#}")) }?;
        Ok(Answer::Yes)
    }
}
