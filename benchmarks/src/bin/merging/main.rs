//! Measures `rpni`, `edsm` and `alergia`, as whole processes.
//!
//! - `merging peers [ROW...]`: one fresh problem of each kind, beside FlexFringe and LearnLib.
//! - `merging seeds [ROW...]`: many problems of each kind, `gi` alone.
//! - `merging public DATA`: the Abbadingo and STAMINA problems in that folder.

mod flexfringe;
mod problems;
mod programs;

use std::collections::BTreeSet;
use std::path::Path;

use gi_benchmarks::{Result, Run, header, peer, random};
use gi_formats::sample::{Conflicts, Options, read};
use rand::Rng;
use rand::seq::SliceRandom;

use problems::{Labelled, Source, abbadingo};
use programs::{Outcome, Problem, Program, Test};

const SEARCH: &str = "edsm(search=100)";
const TEST_WORDS: usize = 1800;
const SCORED_WORDS: usize = 50_000;
const RUNS: usize = 3;
const SEEDS: usize = 20;
const SPLITS: usize = 5;

/// A kind of random problem, and the learner for it.
#[derive(Clone, Copy)]
struct Row {
    learner: &'static str,
    /// The size of the target.
    states: usize,
    words: usize,
}

/// The command line counts these from 1.
const ROWS: [Row; 7] = [
    Row { learner: "rpni", states: 512, words: 115_000 },
    Row { learner: "edsm", states: 512, words: 115_000 },
    Row { learner: "edsm", states: 256, words: 19_834 },
    Row { learner: "edsm", states: 512, words: 60_000 },
    Row { learner: SEARCH, states: 64, words: 2499 },
    Row { learner: "alergia", states: 30, words: 100_000 },
    Row { learner: "alergia", states: 30, words: 1_000_000 },
];

/// FlexFringe needs 3 GB for a tenth of the words of the last row.
const MOST_WORDS_FOR_PEERS: usize = 200_000;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_chosen = |row: usize| arguments.len() < 2 || arguments.contains(&row.to_string());
    let rows = ROWS.into_iter().zip(1..).filter(|row| is_chosen(row.1)).map(|row| row.0);
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["peers", ..] => beside_peers(rows, &mut random()?),
        ["seeds", ..] => over_seeds(rows, &mut random()?),
        ["public", data] => public(Path::new(data), &mut random()?),
        _ => Err("usage: merging peers [ROW...] | seeds [ROW...] | public DATA".into()),
    }
}

fn generate(Row { learner, states, words }: Row, random: &mut impl Rng) -> Result<Problem> {
    if learner == "alergia" {
        let source = Source::new(states, 8, random);
        let test = Test::Scored((0..SCORED_WORDS).map(|_| source.draw(random)).collect());
        return Problem::new((0..words).map(|_| (source.draw(random).0, true)), words, 8, test);
    }
    let mut train = abbadingo(states, words + TEST_WORDS, random);
    let test = Test::Labelled(train.split_off(words));
    Problem::new(train, words, 2, test)
}

fn beside_peers(rows: impl Iterator<Item = Row>, random: &mut impl Rng) -> Result<()> {
    let (flexfringe, learnlib) = (peer("FLEXFRINGE"), peer("LEARNLIB"));
    header(&["work", "program", "CPU s", "MB", "states", "result", "time ÷ gi's", "memory ÷ gi's"]);
    for row @ Row { learner, states, words } in rows {
        let problem = generate(row, random)?;
        let runs = (0..RUNS).map(|_| problem.solve(Program::Gi(learner)));
        let mut runs = runs.collect::<Result<Vec<_>>>()?;
        runs.sort_by(|a, b| a.run.cpu.total_cmp(&b.run.cpu));
        let ours = &runs[runs.len() / 2];
        let print = |name: &str, Outcome { run, states: found, quality }: &Outcome| {
            let Run { cpu, megabytes, .. } = run;
            let (time, memory) = (cpu / ours.run.cpu, megabytes / ours.run.megabytes);
            print!("| `{learner}`, {states} states, {words} words | {name} | {cpu:.3} ");
            println!("| {megabytes:.0} | {found} | {quality} | {time:.1} | {memory:.1} |");
        };
        print("gi", ours);
        let other = match learner {
            "rpni" => learnlib.as_deref().map(|path| ("LearnLib", Program::LearnLib(path))),
            _ => flexfringe.as_deref().map(|path| ("FlexFringe", Program::FlexFringe(path))),
        };
        if let Some((name, program)) = other.filter(|_| words <= MOST_WORDS_FOR_PEERS) {
            print(name, &problem.solve(program)?);
        }
    }
    Ok(())
}

fn over_seeds(rows: impl Iterator<Item = Row>, random: &mut impl Rng) -> Result<()> {
    header(&SUMMARY);
    for row @ Row { learner, states, words } in rows.filter(|row| row.words <= MOST_WORDS_FOR_PEERS)
    {
        let problems = (0..SEEDS).map(|_| generate(row, random));
        summarize(&format!("{states} states, {words} words"), learner, problems)?;
    }
    Ok(())
}

/// Each problem is split by distinct word, and that share of it is held out.
fn public(data: &Path, random: &mut impl Rng) -> Result<()> {
    let abbadingo = ["a", "2", "s"].map(|name| (format!("abbadingo/train.{name}"), 0.03));
    let stamina = [1, 21, 41, 61, 81].map(|name| (format!("stamina/{name}_training.txt"), 0.1));
    header(&SUMMARY);
    for (file, share) in abbadingo.into_iter().chain(stamina) {
        let sample = read(&[data.join(&file)], &[], &Options::default(), Conflicts::Stop)?.sample;
        let distinct: BTreeSet<Labelled> =
            sample.iter().map(|one| (one.word.to_vec(), one.positive)).collect();
        let held_out = (distinct.len() as f64 * share) as usize;
        let splits: Vec<Vec<Labelled>> = (0..SPLITS)
            .map(|_| {
                let mut words: Vec<_> = distinct.iter().cloned().collect();
                words.shuffle(random);
                words
            })
            .collect();
        for learner in ["rpni", "edsm", SEARCH] {
            let problems = splits.iter().map(|words| {
                let (test, train) = words.split_at(held_out);
                let test = Test::Balanced(test.to_vec());
                Problem::new(train.to_vec(), train.len(), sample.alphabet().len(), test)
            });
            summarize(&file, learner, problems)?;
        }
    }
    Ok(())
}

const SUMMARY: [&str; 7] =
    ["problem", "learner", "solved", "median result", "median states", "median CPU s", "most MB"];

fn summarize(
    name: &str,
    learner: &str,
    problems: impl Iterator<Item = Result<Problem>>,
) -> Result<()> {
    let outcomes = problems.map(|problem| problem?.solve(Program::Gi(learner)));
    let mut outcomes = outcomes.collect::<Result<Vec<_>>>()?;
    let runs = outcomes.len();
    let solved = outcomes.iter().filter(|outcome| outcome.quality.is_solved()).count();
    let memory = outcomes.iter().map(|outcome| outcome.run.megabytes).fold(0.0, f64::max);
    let mut median = |key: fn(&Outcome) -> f64| {
        outcomes.sort_by(|a, b| key(a).total_cmp(&key(b)));
        outcomes[runs / 2].clone()
    };
    let quality = median(|outcome| outcome.quality.loss()).quality;
    let states = median(|outcome| outcome.states as f64).states;
    let cpu = median(|outcome| outcome.run.cpu).run.cpu;
    print!("| {name} | `{learner}` | {solved} of {runs} | {quality} ");
    println!("| {states} | {cpu:.3} | {memory:.0} |");
    Ok(())
}
