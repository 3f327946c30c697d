//! The work of each command as a call of the library, timed without what comes before it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use gi_benchmarks::Result;
use gi_core::{Budget, Codec, Lexer, Model, Sample, Written};
use gi_formats::sample::{self, Conflicts, Options};
use gi_plugins::{Spec, load_model, parse_pipeline};
use rand::SeedableRng;

fn timed<T, E>(call: impl FnOnce() -> std::result::Result<T, E>) -> Result<Duration>
where
    Box<dyn std::error::Error>: From<E>,
{
    let start = Instant::now();
    let result = std::hint::black_box(call()?);
    let time = start.elapsed();
    drop(result);
    Ok(time)
}

fn read(path: &str, more: &[&str]) -> Result<Sample> {
    let id = more.get(1).map(|column| column.parse()).transpose()?;
    let options = Options { id, ..Options::default() };
    Ok(sample::read(&[PathBuf::from(path)], &[], &options, Conflicts::Stop)?.sample)
}

/// Times `visit` on the lines of the file at `path`.
fn each_line<T>(
    path: &str,
    mut visit: impl FnMut(Written<'_>) -> gi_core::Result<T>,
) -> Result<Duration> {
    let text = std::fs::read_to_string(path)?;
    timed(|| text.lines().try_for_each(|line| visit(line.into()).map(drop)))
}

/// The time of the call behind these arguments of `gi`, or behind a job that only the library has.
pub fn time(arguments: &[&str]) -> Result<Duration> {
    let budget = &Budget::default();
    match *arguments {
        // With this learner, `gi` does little but read.
        ["learn", "ktlss(1)", words, ref more @ ..] => timed(|| read(words, more)),
        ["learn", pipeline, words] => {
            let (pipeline, sample) = (parse_pipeline(pipeline)?, read(words, &[])?);
            timed(|| pipeline.learn(&sample))
        }
        ["auto", words] => {
            let sample = read(words, &[])?;
            timed(|| gi_plugins::search::search(&sample, budget))
        }
        ["encode", transforms, words] => {
            let lexer = Lexer::new(read(words, &[])?.spelling());
            let mut codec = Codec::over(&Spec::argument(transforms)?.transforms()?, lexer)?;
            each_line(words, |word| codec.encode(word, budget).map(drop))
        }
        ["load", model] => timed(|| load_model(model)),
        [job, model, ref more @ ..] => time_on(job, &load_model(model)?, more, budget),
        _ => Err(format!("no job is {arguments:?}").into()),
    }
}

fn time_on(job: &str, model: &Model, more: &[&str], budget: &Budget) -> Result<Duration> {
    match (job, more) {
        ("save", [path]) => timed(|| gi_plugins::save_model(model, path)),
        ("minimise", []) => {
            let dfa = model.hypothesis().language().automaton(model.letters().len(), budget)?;
            timed(|| dfa.map(|dfa| dfa.minimize()).ok_or("there is no automaton"))
        }
        ("check", [words]) => {
            let mut checker = model.checker(budget);
            each_line(words, |word| checker.check(word))
        }
        ("score", [words]) => {
            let mut scorer = model.scorer(budget)?;
            each_line(words, |word| scorer.score(word))
        }
        ("eval", [words]) => {
            let mut evaluator = model.evaluator(budget)?;
            each_line(words, |word| evaluator.add(gi_core::Example::new(word, true)))
        }
        ("sample", ["-n", count]) => timed(|| {
            let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
            let mut words = model.likely_words(budget)?;
            (0..count.parse()?).try_for_each(|_: u32| words.draw_any(&mut random).map(drop))?;
            Result::Ok(())
        }),
        ("sample", ["--count", "--length", length]) => {
            let length = length.parse()?;
            timed(|| model.words(budget)?.counts(length..=length))
        }
        ("equiv", [other]) => {
            let other = load_model(other)?;
            timed(|| model.compare(&other, 24, budget))
        }
        ("export", ["--to", format]) => {
            let format = format.parse()?;
            timed(|| gi_formats::model::export(model, format, budget))
        }
        _ => Err(format!("no job is {job} with {more:?}").into()),
    }
}
