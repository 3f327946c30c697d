//! `gi encode`.

use clap::Args;
use gi_core::Codec;
use gi_plugins::Spec;
use serde_json::json;

use super::Answer;
use crate::arguments::Limits;
use crate::console::Console;
use crate::error::Result;
use crate::input::{WordFile, each_row};

/// Show what a learner behind some transforms would see
#[derive(Debug, Args)]
pub struct Encode {
    /// An expression such as 'psi | control(2)', or a config; a learner at its end is ignored
    transforms: String,
    /// Print JSON, a line for each word
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    words: WordFile,
    #[command(flatten)]
    limits: Limits,
}

impl Encode {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (transforms, budget) =
            (Spec::argument(&self.transforms)?.transforms()?, self.limits.start(console));
        let mut reader = self.words.open(self.words.reading.options(), console)?;
        let (mut codec, mut letters) = (Codec::new(&transforms, reader.spelling())?, Vec::new());
        each_row(&mut reader, &budget, |row| {
            codec.encode(row.word, &budget)?.clone_into(&mut letters);
            if !self.json {
                return console.row(&[&codec.write_letters(&letters)]);
            }
            let letters: Vec<_> =
                letters.iter().map(|&letter| codec.letters().text(letter)).collect();
            console.json(&json!({ "word": row.text(), "letters": letters }))
        })?;
        Ok(Answer::Yes)
    }
}
