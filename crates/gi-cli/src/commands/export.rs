//! `gi export`.

use clap::Args;
use gi_formats::model;

use super::Answer;
use crate::arguments::{Limits, ModelArgument};
use crate::console::Console;
use crate::error::Result;

/// Write a model as a grammar, an automaton, a regex or a picture
#[derive(Debug, Args)]
pub struct Export {
    #[command(flatten)]
    model: ModelArgument,
    /// grammar, grammar-json, dot, svg, att, regex, nltk, lark or pattern
    #[arg(long, value_name = "FORMAT", default_value = "grammar")]
    to: model::Export,
    #[command(flatten)]
    limits: Limits,
}

impl Export {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let text = model::export(&self.model.read()?, self.to, &self.limits.start(console))?;
        console.line(text.strip_suffix('\n').unwrap_or(&text))?;
        Ok(Answer::Yes)
    }
}
