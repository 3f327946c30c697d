//! `gi sample`.

use clap::Args;
use gi_core::{Model, Symbol, Words};
use gi_formats::sample::LineWriter;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::Answer;
use crate::arguments::{Limits, ModelArgument};
use crate::console::Console;
use crate::error::{Error, Result};

/// Draw, list or count the words of a model
#[derive(Debug, Args)]
pub struct Sample {
    #[command(flatten)]
    model: ModelArgument,
    /// How many words [default: 10, and with --all no limit]
    #[arg(short, long = "number", value_name = "N")]
    n: Option<usize>,
    /// Only words of this length
    #[arg(long, short, value_name = "L")]
    length: Option<usize>,
    /// With --all or --count: only words up to this length
    #[arg(long, value_name = "L", conflicts_with = "length", requires = "whole")]
    max_length: Option<usize>,
    /// The seed of the draw
    #[arg(long, short, default_value_t = 0, value_name = "S")]
    seed: u64,
    /// List the words, shortest first
    #[arg(long, group = "whole")]
    all: bool,
    /// Count the words
    #[arg(long, group = "whole")]
    count: bool,
    /// Print JSON, a line for each word
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Sample {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (model, budget) = (self.model.read()?, self.limits.start(console));
        if self.count {
            self.count(&mut model.words(&budget)?, console)
        } else if self.all {
            self.list(&model, &mut model.words(&budget)?, console)
        } else {
            self.draw(&model, &mut model.likely_words(&budget)?, console)
        }?;
        Ok(Answer::Yes)
    }

    /// The greatest length to look at, if there is one.
    fn longest(&self, words: &mut Words<'_>) -> Option<usize> {
        self.length.or_else(|| self.max_length.into_iter().chain(words.longest()).min())
    }

    fn count(&self, words: &mut Words<'_>, console: &mut Console) -> Result<()> {
        let Some(longest) = self.longest(words) else {
            return Err(Error::Usage(
                "the language is not known to be finite: give --length or --max-length".into(),
            ));
        };
        let counts = words.counts(self.length.unwrap_or(0)..=longest)?;
        let count = counts.into_iter().reduce(|sum, count| sum + count).unwrap_or_default();
        if self.json {
            console.line(format_args!("{{\"count\":{count}}}"))
        } else {
            console.line(count)
        }
    }

    fn list(&self, model: &Model, words: &mut Words<'_>, console: &mut Console) -> Result<()> {
        let (mut left, mut lines) = (self.n.unwrap_or(usize::MAX), LineWriter::new(model));
        for length in self.length.unwrap_or(0)..=self.longest(words).unwrap_or(usize::MAX) {
            if left == 0 {
                break;
            }
            for word in words.of_length(length, left)? {
                self.print(model, &word, &mut lines, console)?;
                left -= 1;
            }
            console.finish()?;
        }
        Ok(())
    }

    fn draw(&self, model: &Model, words: &mut Words<'_>, console: &mut Console) -> Result<()> {
        let (mut random, mut lines) =
            (ChaCha8Rng::seed_from_u64(self.seed), LineWriter::new(model));
        for _ in 0..self.n.unwrap_or(10) {
            let (word, place) = match self.length {
                Some(length) => (words.draw(length, &mut random)?, format!(" of length {length}")),
                None => (words.draw_any(&mut random)?, " to be found".to_owned()),
            };
            match word {
                Some(word) => self.print(model, &word, &mut lines, console)?,
                None => return Err(Error::Usage(format!("the language has no word{place}"))),
            }
        }
        Ok(())
    }

    fn print(
        &self,
        model: &Model,
        word: &[Symbol],
        lines: &mut LineWriter,
        console: &mut Console,
    ) -> Result<()> {
        if !self.json {
            return console.line(lines.line(word));
        }
        let symbols: Vec<_> = word.iter().map(|&symbol| model.symbols().text(symbol)).collect();
        console.json(&json!({ "word": model.write(word), "symbols": symbols }))
    }
}
