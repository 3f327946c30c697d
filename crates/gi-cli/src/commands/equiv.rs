//! `gi equiv`.

use std::path::PathBuf;

use clap::Args;
use gi_core::Comparison;
use gi_formats::sample::joined_line;
use gi_plugins::load_model;
use serde_json::json;

use super::Answer;
use crate::arguments::Limits;
use crate::console::Console;
use crate::error::Result;

/// Say whether two models have the same words, or show a shortest one that separates them
#[derive(Debug, Args)]
pub struct Equiv {
    /// A model file, or an automaton or a grammar
    first: PathBuf,
    /// Another
    second: PathBuf,
    /// Where no exact test applies, compare the words up to this length
    #[arg(long, default_value_t = 24, value_name = "LENGTH")]
    max_length: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Equiv {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (first, second) = (load_model(&self.first)?, load_model(&self.second)?);
        if first.is_weighted() || second.is_weighted() {
            console.notice("only the words are compared, not their probabilities");
        }
        let comparison = first.compare(&second, self.max_length, &self.limits.start(console))?;
        let (text, json) = match &comparison {
            Comparison::Equal => ("equal".to_owned(), json!({ "equal": true, "exact": true })),
            Comparison::EqualBelow(length) => {
                let longest = length.saturating_sub(1);
                let text = format!(
                    "no difference up to length {longest}; longer words were not all compared"
                );
                (text, json!({ "equal": true, "exact": false, "up_to_length": longest }))
            }
            Comparison::Differ { word, in_first } => {
                let is_compact = first.symbols().is_compact() && second.symbols().is_compact();
                let symbols: Vec<_> = word.iter().map(String::as_str).collect();
                let word = joined_line(&symbols, if is_compact { "" } else { " " });
                let (owner, only_in) =
                    if *in_first { (&self.first, "first") } else { (&self.second, "second") };
                let text = format!("different: only {} accepts\t{word}", owner.display());
                (text, json!({ "equal": false, "exact": true, "word": word, "only_in": only_in }))
            }
        };
        if self.json { console.json(&json) } else { console.line(text) }?;
        Ok(if matches!(comparison, Comparison::Differ { .. }) { Answer::No } else { Answer::Yes })
    }
}
