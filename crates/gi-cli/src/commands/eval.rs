//! `gi eval`.

use clap::Args;
use gi_core::{Example, plural};

use super::Answer;
use crate::arguments::{Limits, ModelArgument};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::input::{Readers, SampleFiles, each_row, note_unknown};

/// Measure a model on labelled words
#[derive(Debug, Args)]
pub struct Eval {
    #[command(flatten)]
    model: ModelArgument,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sample: SampleFiles,
    #[command(flatten)]
    limits: Limits,
}

impl Eval {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (model, budget) = (self.model.read()?, self.limits.start(console));
        let Readers { files, negatives } =
            self.sample.open(&self.sample.reading.for_model(&model)?, console)?;
        let mut evaluator = model.evaluator(&budget)?;
        for (readers, may_be_positive) in [(files, true), (negatives, false)] {
            for mut reader in readers {
                each_row(&mut reader, &budget, |row| {
                    let label = |one: Example<'_, _>| {
                        evaluator.add(Example { positive: one.positive && may_be_positive, ..one })
                    };
                    Ok(row.example().map_or(Ok(()), label)?)
                })?;
            }
        }
        let result = evaluator.result();
        if result.accuracy.is_none() {
            return Err(Error::Usage("there are no labelled words to measure on".to_owned()));
        }
        note_unknown(result.unknown, console);
        if result.unscored > 0 {
            let words = plural(result.unscored as usize, "positive word");
            console.notice(format!("the perplexity leaves out {words} of probability 0"));
        }
        if self.json {
            return console.json(&result).map(|()| Answer::Yes);
        }
        let measures = [
            ("accuracy", result.accuracy),
            ("precision", result.precision),
            ("recall", result.recall),
            ("f1", result.f1),
            ("bcr", result.bcr),
            ("perplexity", result.perplexity),
        ];
        for (name, value) in measures.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            console.line(format_args!("{name:11} {value:.4}"))?;
        }
        Ok(Answer::Yes)
    }
}
