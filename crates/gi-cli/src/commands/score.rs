//! `gi score`.

use clap::Args;
use serde_json::json;

use super::Answer;
use crate::arguments::{Limits, ModelArgument};
use crate::console::Console;
use crate::error::Result;
use crate::input::{WordFile, each_row, note_unknown};

/// Give the base-2 log probability of each word
#[derive(Debug, Args)]
pub struct Score {
    #[command(flatten)]
    model: ModelArgument,
    /// Print JSON, a line for each word, with null for probability 0
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    words: WordFile,
    #[command(flatten)]
    limits: Limits,
}

impl Score {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (model, budget) = (self.model.read()?, self.limits.start(console));
        let (mut scorer, mut unknown) = (model.scorer(&budget)?, 0);
        let mut reader = self.words.open_for(&model, console)?;
        each_row(&mut reader, &budget, |row| {
            let score = scorer.score(row.word)?;
            unknown += u64::from(score.is_none());
            // The last digits are only rounding error.
            let score =
                score.map_or(f64::NEG_INFINITY, |score| (score * 1e11).round() / 1e11 + 0.0);
            match self.json {
                true => console.json(&json!({ "word": row.text(), "log2_probability": score })),
                false => console.row(&[&score.to_string(), &row.one_line()]),
            }
        })?;
        note_unknown(unknown, console);
        Ok(Answer::Yes)
    }
}
