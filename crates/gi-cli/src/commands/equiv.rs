//! `gi equiv`.

use std::path::PathBuf;

use clap::Args;
use gi_core::{Alphabet, Comparison, EMPTY_WORD};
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
        let (answer, text, json) =
            match first.compare(&second, self.max_length, &self.limits.start(console))? {
                Comparison::Equal => {
                    (Answer::Yes, "equal".to_owned(), json!({ "equal": true, "exact": true }))
                }
                Comparison::EqualBelow(length) => {
                    let longest = length.saturating_sub(1);
                    let text = format!(
                        "no difference up to length {longest}; longer words were not compared"
                    );
                    (
                        Answer::Yes,
                        text,
                        json!({ "equal": true, "exact": false, "up_to_length": longest }),
                    )
                }
                Comparison::Differ { word: symbols, in_first } => {
                    let all: Alphabet =
                        first.symbols().texts().chain(second.symbols().texts()).collect();
                    let word = symbols.join(if all.is_compact() { "" } else { " " });
                    let word = if symbols.is_empty() { EMPTY_WORD.to_owned() } else { word };
                    let owner = if in_first { &self.first } else { &self.second }.display();
                    let text = format!("different: only {owner} accepts\t{word}");
                    let only_in = if in_first { "first" } else { "second" };
                    (
                        Answer::No,
                        text,
                        json!({ "equal": false, "exact": true, "word": word, "only_in": only_in }),
                    )
                }
            };
        if self.json { console.json(&json) } else { console.line(text) }?;
        Ok(answer)
    }
}
