//! `gi parse`.

mod arcs;
mod derivation;
mod values;

use arcs::Arcs;
use clap::Args;
use derivation::Derived;
use gi_core::{Budget, EMPTY_WORD, Hypothesis, Model};
use gi_formats::model::Picture;
use serde_json::{Value, json};
use values::Values;

use super::Answer;
use crate::arguments::{Limits, ModelArgument};
use crate::console::Console;
use crate::error::Result;

/// One way to show how a word is accepted.
trait View {
    fn print(&self, console: &mut Console) -> Result<()>;

    fn to_json(&self) -> Value;
}

/// Show how a model derives a word: the most probable way, where there are probabilities
#[derive(Debug, Args)]
pub struct Parse {
    #[command(flatten)]
    model: ModelArgument,
    /// The word
    #[arg(allow_hyphen_values = true)]
    word: String,
    /// Draw the derivation, as dot or svg
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Picture>,
    /// Show which positions are read together, in place of the derivation
    #[arg(long)]
    arcs: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Parse {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (model, budget) = (self.model.read()?, self.limits.start(console));
        let word = if self.word == EMPTY_WORD { "" } else { &self.word };
        if let Some(why) = model.explain(&mut model.checker(&budget), word)? {
            match self.json {
                true => console.json(&json!({ "accepted": false, "explanation": why }))?,
                false => console.line(format_args!("reject\t{}\t{why}", self.word))?,
            }
            return Ok(Answer::No);
        }
        self.explain(&model, word, &budget, console).map(|()| Answer::Yes)
    }

    /// Shows an accepted `word` in the best way that the model and the options allow.
    fn explain(
        &self,
        model: &Model,
        word: &str,
        budget: &Budget,
        console: &mut Console,
    ) -> Result<()> {
        if let (Hypothesis::Pattern(pattern), None, false) =
            (model.hypothesis(), self.to, self.arcs)
        {
            return self.show(&Values::new(model, pattern, word, budget)?, console);
        }
        let derived = if self.arcs { None } else { Derived::new(model, word, budget)? };
        match (derived, self.to) {
            (Some(derived), Some(picture)) => console.line(derived.draw(picture).trim_end()),
            (Some(derived), None) => self.show(&derived, console),
            (None, Some(picture)) => {
                console.line(Arcs::new(model, word, budget)?.draw(picture).trim_end())
            }
            (None, None) => self.show(&Arcs::new(model, word, budget)?, console),
        }
    }

    fn show(&self, view: &impl View, console: &mut Console) -> Result<()> {
        if self.json { console.json(&view.to_json()) } else { view.print(console) }
    }
}
