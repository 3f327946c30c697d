//! `gi check`.

use clap::Args;
use gi_core::Verdict;
use serde_json::json;

use super::Answer;
use crate::arguments::{Limits, ModelArgument};
use crate::console::Console;
use crate::error::Result;
use crate::input::{WordFile, each_row, note_unknown};

/// Say of each word whether the model accepts it
#[derive(Debug, Args)]
pub struct Check {
    #[command(flatten)]
    model: ModelArgument,
    /// Say why a word is rejected
    #[arg(long)]
    explain: bool,
    /// Print JSON, a line for each word
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    words: WordFile,
    #[command(flatten)]
    limits: Limits,
}

impl Check {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (model, budget) = (self.model.read()?, self.limits.start(console));
        let mut reader = self.words.open_for(&model, console)?;
        let (mut checker, mut unknown) = (model.checker(&budget), 0);
        each_row(&mut reader, &budget, |row| {
            let verdict = checker.check(row.word)?;
            unknown += u64::from(verdict == Verdict::UnknownSymbol);
            let accepted = verdict == Verdict::Accept;
            let why = if self.explain && !accepted {
                model.explain(&mut checker, row.word)?
            } else {
                None
            };
            let verdict = if accepted { "accept" } else { "reject" };
            match why {
                _ if self.json => console
                    .json(&json!({ "word": row.text(), "accepted": accepted, "explanation": why })),
                Some(why) => console.row(&[verdict, &row.one_line(), &why.to_string()]),
                None => console.row(&[verdict, &row.one_line()]),
            }
        })?;
        note_unknown(unknown, console);
        Ok(Answer::Yes)
    }
}
