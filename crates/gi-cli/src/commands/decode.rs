//! `gi decode`.

use std::path::PathBuf;

use clap::Args;
use gi_core::{Codec, Spelling, Unit};
use gi_formats::sample::{Format, Options, Reader, joined_line};
use gi_plugins::Spec;
use serde_json::json;

use super::Answer;
use crate::arguments::Limits;
use crate::console::Console;
use crate::error::Result;
use crate::input::{each_row, unit};

/// Turn what `gi encode` wrote back into words
#[derive(Debug, Args)]
pub struct Decode {
    /// An expression such as 'psi | control(2)', or a config; a learner at its end is ignored
    transforms: String,
    /// The encoded words, one a line, with blanks between the letters
    #[arg(default_value = "-")]
    words: PathBuf,
    /// Write the symbols with blanks between them (tokens) or without [default: without, if all are characters]
    #[arg(long, value_parser = unit())]
    symbols: Option<Unit>,
    /// Print JSON, a line for each word
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Decode {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (transforms, budget) =
            (Spec::argument(&self.transforms)?.transforms()?, self.limits.start(console));
        let options = Options {
            format: Some(Format::Lines),
            unit: Some(Unit::Tokens),
            aligned: true,
            ..Options::default()
        };
        let mut codec = Codec::new(&transforms, Spelling::default())?;
        // Whether blanks are needed depends on the symbols of all words, so none is written before the end.
        let mut words = Vec::new();
        each_row(&mut Reader::open(&self.words, &options)?, &budget, |row| {
            let letters = codec.read_letters(&row.text())?;
            words.push(codec.decode(&letters, &budget)?);
            Ok(())
        })?;
        let symbols = codec.symbols();
        let separator =
            if self.symbols.unwrap_or_else(|| symbols.unit()) == Unit::Chars { "" } else { " " };
        for word in &words {
            let symbols: Vec<_> = word.iter().map(|&symbol| symbols.text(symbol)).collect();
            let text = joined_line(&symbols, separator);
            if self.json {
                console.json(&json!({ "word": text, "symbols": symbols }))?;
            } else {
                console.row(&[&text])?;
            }
        }
        Ok(Answer::Yes)
    }
}
