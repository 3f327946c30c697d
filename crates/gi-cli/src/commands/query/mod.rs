//! `gi query`.

mod outcome;
mod source;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};
use gi_core::teacher::{Findings, Inquiry, Letters};
use gi_core::{Dfa, Hypothesis, Sample};
use gi_formats::sample::{Conflicts, Options, Reader};
use gi_plugins::teachers::Journal;
use outcome::Outcome;
use source::Source;

use super::Answer;
use crate::arguments::{Destination, Limits, PipelineArgument};
use crate::console::Console;
use crate::error::Result;
use crate::input::{Readers, Reading, announce};

/// Learn by asking a teacher: a program that accepts or rejects words, or a model
#[derive(Debug, Args)]
#[command(group(ArgGroup::new("oracle").required(true).args(["teacher", "teacher_each", "target"])))]
pub struct Query {
    #[command(flatten)]
    pipeline: PipelineArgument,
    #[command(flatten)]
    destination: Destination,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    tests: Tests,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
    /// Stop at this many membership queries
    #[arg(long, value_name = "QUERIES", help_heading = "Budget")]
    max_queries: Option<usize>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Testing hypotheses")]
struct Tests {
    /// Known words, positive or labelled, which each hypothesis is tried on first
    #[arg(long, value_name = "DATA")]
    examples: Vec<PathBuf>,
    /// Try all control letters, or only those met; auto tries all if they are at most 4,096
    #[arg(long, default_value = "auto", value_parser = letters())]
    letters: Letters,
    /// Words for the Wp method; each other kind of test gets a quarter as many
    #[arg(long = "tests", value_name = "WORDS", default_value_t = Inquiry::default().tests)]
    words: usize,
    /// Take the Wp method far enough for every target of up to this many states
    #[arg(long, value_name = "STATES")]
    bound: Option<usize>,
    /// Compare all words up to this length, where they are few enough
    #[arg(long, value_name = "LENGTH", default_value_t = Inquiry::default().max_length)]
    max_length: usize,
    /// The seed of the random tests
    #[arg(long, default_value_t = Inquiry::default().seed)]
    seed: u64,
}

fn letters() -> impl TypedValueParser<Value = Letters> {
    PossibleValuesParser::new(["auto", "all", "met"]).map(|name| match &*name {
        "all" => Letters::All,
        "met" => Letters::Met,
        _ => Letters::Auto,
    })
}

impl Query {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (pipeline, Source { target, cache, .. }) = (self.pipeline.read()?, &self.source);
        self.destination.check(self.tests.examples.iter().chain(target).chain(cache))?;
        let budget = self.limits.start(console);
        let mut oracle = self.source.open(&budget)?;
        let options = match oracle.target() {
            Some(model) => self.reading.for_model(model)?,
            None => self.reading.options(),
        };
        let Tests { letters, words, bound, max_length, seed, .. } = self.tests;
        let inquiry = Inquiry {
            alphabet: self.source.alphabet(),
            examples: self.examples(&options, console)?,
            letters,
            cache: !self.source.no_cache,
            tests: words,
            bound,
            max_length,
            max_queries: self.max_queries,
            seed,
        };
        let (findings, recalled) = match cache {
            Some(path) => {
                let mut journal = Journal::open(path, &mut *oracle)?;
                (pipeline.query(&mut journal, &inquiry, &budget)?, journal.recalled())
            }
            None => (pipeline.query(&mut *oracle, &inquiry, &budget)?, 0),
        };
        drop(oracle);
        self.destination.save(&findings.model)?;
        self.give_hints(&findings, console);
        let outcome = Outcome { findings, recalled };
        if self.json { console.json(&outcome.to_json(&pipeline)) } else { outcome.print(console) }?;
        outcome.answer()
    }

    /// Points out the usual slips, which give a result but not the one that was meant.
    fn give_hints(&self, Findings { model, coverage, .. }: &Findings, console: &Console) {
        let is_black_box = self.source.target.is_none();
        if is_black_box && !coverage.all && self.tests.examples.is_empty() {
            console.notice("tests seldom meet a rare letter: give --examples, or --letters all");
        }
        if is_black_box && *model.hypothesis() == Hypothesis::Automaton(Dfa::empty()) {
            console.notice(
                "the teacher accepted no word: try its command by hand, or give --examples",
            );
        }
        if let [only] = model.symbols().texts().take(2).collect::<Vec<_>>()[..]
            && only.chars().count() > 1
        {
            console.notice(format!(
                "the alphabet is the one symbol `{only}`; commas go between symbols"
            ));
        }
    }

    fn examples(&self, options: &Options, console: &Console) -> Result<Option<Sample>> {
        if self.tests.examples.is_empty() {
            return Ok(None);
        }
        let mut files = Vec::new();
        for path in &self.tests.examples {
            let reader = Reader::open(path, options)?;
            announce(&reader, console);
            files.push(reader);
        }
        Ok(Some(Readers { files, negatives: Vec::new() }.load(Conflicts::Stop, console)?.sample))
    }
}
