//! The options that name the teacher and its symbols.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use gi_core::teacher::{Oracle, Target};
use gi_core::{Alphabet, Budget};
use gi_plugins::teachers::{DEFAULT_TIMEOUT, EachWord, Program};

use crate::error::{Error, Result};

#[derive(Debug, Args)]
#[command(next_help_heading = "Teacher")]
pub struct Source {
    /// A shell command that reads a word a line (the empty word as ε) and answers 1 or 0 a line
    #[arg(long, value_name = "COMMAND")]
    teacher: Option<String>,
    /// A shell command that is run for each word, reads it as a line, and accepts it with status 0
    #[arg(long, value_name = "COMMAND")]
    teacher_each: Option<String>,
    /// A model file, or an automaton or a grammar
    #[arg(long, value_name = "MODEL")]
    pub target: Option<PathBuf>,
    /// The symbols, beside those of the examples and the target; \, is a comma and \\ a backslash
    #[arg(long, value_name = "A,B", required_unless_present_any = ["target", "examples"], allow_hyphen_values = true)]
    alphabet: Vec<String>,
    /// The time that a command may take over one word
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT.as_secs_f64())]
    timeout: f64,
    /// How many copies of --teacher-each run at a time [default: one for each processor]
    #[arg(long, conflicts_with_all = ["teacher", "target"])]
    jobs: Option<NonZeroUsize>,
    /// Keep the answers in this file, and ask no word that it has
    #[arg(long, value_name = "FILE", conflicts_with_all = ["target", "no_cache"])]
    pub cache: Option<PathBuf>,
    /// Keep no answers: less memory, but some words are asked again
    #[arg(long)]
    pub no_cache: bool,
}

impl Source {
    /// The symbols of `--alphabet`.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet.iter().flat_map(|list| symbols(list)).map(without_margins).collect()
    }

    pub fn open(&self, budget: &Budget) -> Result<Box<dyn Oracle>> {
        if let Some(path) = &self.target {
            return Ok(Box::new(Target(gi_plugins::load_model(path)?)));
        }
        let timeout = Duration::try_from_secs_f64(self.timeout).ok().filter(|time| !time.is_zero());
        let timeout = timeout
            .ok_or_else(|| Error::Usage("--timeout is a positive number of seconds".to_owned()))?;
        // A command has its own process group, so an interrupt has to end it by way of the run.
        crate::arguments::cancel_on_interrupt(budget);
        Ok(match &self.teacher_each {
            Some(command) => {
                let each = EachWord::new(command).with_timeout(timeout);
                Box::new(self.jobs.into_iter().fold(each, EachWord::with_jobs))
            }
            None => Box::new(
                Program::new(self.teacher.clone().unwrap_or_default()).with_timeout(timeout),
            ),
        })
    }
}

/// The texts between the commas that no backslash protects.
fn symbols(list: &str) -> Vec<String> {
    let (mut symbols, mut symbol, mut rest) = (Vec::new(), String::new(), list.chars().peekable());
    while let Some(character) = rest.next() {
        match character {
            ',' => symbols.push(std::mem::take(&mut symbol)),
            '\\' => symbol.push(rest.next_if(|next| matches!(next, ',' | '\\')).unwrap_or('\\')),
            plain => symbol.push(plain),
        }
    }
    symbols.push(symbol);
    symbols
}

/// `a, b` is typed for `a,b`; a blank on its own is a symbol.
fn without_margins(symbol: String) -> String {
    if symbol.trim().is_empty() { symbol } else { symbol.trim().to_owned() }
}
