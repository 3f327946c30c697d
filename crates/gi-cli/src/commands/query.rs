//! `gi query`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};
use gi_core::teacher::{Ending, Findings, Inquiry, Letters, Oracle, Target};
use gi_core::{Budget, Dfa, Hypothesis, Pipeline, Sample};
use gi_formats::sample::{Conflicts, Options, Reader};
use gi_plugins::teachers::{DEFAULT_TIMEOUT, EachWord, Journal, Program};
use serde_json::json;

use super::Answer;
use crate::arguments::{Destination, Limits, PipelineArgument};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::input::{Readers, Reading, announce};
use crate::report::Report;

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
#[command(next_help_heading = "Teacher")]
struct Source {
    /// A shell command that reads a word a line (the empty word as ε) and answers 1 or 0 a line
    #[arg(long, value_name = "COMMAND")]
    teacher: Option<String>,
    /// A shell command that is run for each word, reads it as a line, and accepts it with status 0
    #[arg(long, value_name = "COMMAND")]
    teacher_each: Option<String>,
    /// A model file, or an automaton or a grammar
    #[arg(long, value_name = "MODEL")]
    target: Option<PathBuf>,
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
    cache: Option<PathBuf>,
    /// Keep no answers: less memory, but some words are asked again
    #[arg(long)]
    no_cache: bool,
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

impl Source {
    fn open(&self, budget: &Budget) -> Result<Box<dyn Oracle>> {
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
            alphabet: self
                .source
                .alphabet
                .iter()
                .flat_map(|list| symbols(list))
                .map(without_margins)
                .collect(),
            examples: self.examples(&options, console)?,
            letters,
            cache: !self.source.no_cache,
            tests: words,
            bound,
            max_length,
            max_queries: self.max_queries,
            seed,
        };
        let (mut findings, recalled) = match cache {
            Some(path) => {
                let mut journal = Journal::open(path, &mut *oracle)?;
                (pipeline.query(&mut journal, &inquiry, &budget)?, journal.recalled())
            }
            None => (pipeline.query(&mut *oracle, &inquiry, &budget)?, 0),
        };
        drop(oracle);
        findings.membership_queries -= recalled;
        self.destination.save(&findings.model)?;
        if !findings.coverage.all && target.is_none() && self.tests.examples.is_empty() {
            console.notice("tests seldom meet a rare letter: give --examples, or --letters all");
        }
        if target.is_none() && *findings.model.hypothesis() == Hypothesis::Automaton(Dfa::empty()) {
            console.notice(
                "the teacher accepted no word: try its command by hand, or give --examples",
            );
        }
        if let [only] = &findings.model.symbols().texts().collect::<Vec<_>>()[..]
            && only.chars().count() > 1
        {
            console.notice(format!(
                "the alphabet is the one symbol `{only}`; commas go between symbols"
            ));
        }
        self.report(&pipeline, &findings, recalled, console)?;
        match &findings.ending {
            Ending::Stopped(cause) if cause.is_budget() => Err(Error::Usage(format!(
                "{}\n  help: --max-states, --max-queries and --max-seconds set the budget",
                findings.ending
            ))),
            Ending::Stopped(_) => Err(Error::Usage(findings.ending.to_string())),
            _ => Ok(Answer::Yes),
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

    fn report(
        &self,
        pipeline: &Pipeline,
        findings: &Findings,
        recalled: usize,
        console: &mut Console,
    ) -> Result<()> {
        let (report, Findings { ending, coverage, .. }) = (Report::new(&findings.model), findings);
        let usual = [
            ("membership", findings.membership_queries),
            ("equivalence", findings.equivalence_queries),
        ];
        let counts = usual.into_iter().chain(findings.other_queries.clone());
        if !self.json {
            report.print(console)?;
            let mut counts: Vec<_> =
                counts.map(|(kind, count)| format!("{count} {kind}")).collect();
            counts.extend((recalled > 0).then(|| format!("{recalled} answers from the cache")));
            console.field("queries", counts.join(", "))?;
            console.field("letters", coverage)?;
            return console.field("result", ending);
        }
        let (result, tested) = match ending {
            Ending::Exact => ("exact", None),
            Ending::Tested(testing) => ("tested", Some(testing)),
            Ending::Untested => ("untested", None),
            Ending::Stopped(_) => ("stopped", None),
        };
        let mut json = json!({
            "pipeline": pipeline.to_string(),
            "result": result,
            "statement": ending.to_string(),
            "tested": tested,
            "letters": if coverage.all { "all" } else { "met" },
            "letters_tried": coverage.letters,
            "cached_answers": recalled,
            "learner_seconds": findings.learner_time.as_secs_f64(),
            "teacher_seconds": findings.teacher_time.as_secs_f64(),
        });
        counts.for_each(|(kind, count)| json[format!("{kind}_queries")] = json!(count));
        console.json(&report.to_json(json))
    }
}

/// `a, b` is typed for `a,b`; a blank on its own is a symbol.
fn without_margins(symbol: String) -> String {
    if symbol.trim().is_empty() { symbol } else { symbol.trim().to_owned() }
}
