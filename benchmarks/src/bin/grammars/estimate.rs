//! One pass of inside-outside over a dense grammar, from the same start as `io`.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use gi_benchmarks::{Result, header, measure, peer};
use rand::Rng;

use crate::gi_in;

const NONTERMINALS: usize = 16;
const LETTERS: usize = 10;
const LENGTH: usize = 20;
/// `gi` is timed over this many passes, with its start and its files.
const PASSES: usize = 10;

pub fn run(folder: &Path, words: usize, random: &mut impl Rng) -> Result<()> {
    write_problem(folder, words, random)?;
    let learn = |updates: usize| {
        let learner = format!(
            "inside-outside(grammar=\"start.cfg\", iterations={updates}, tolerance=0, prune=0)"
        );
        gi_in(folder, &["learn", &learner, "words.txt", "-o", "fitted.json"])
    };
    let own = learn(PASSES)?;
    learn(1)?;
    let mut nats = 0.0;
    for line in gi_in(folder, &["score", "fitted.json", "words.txt"])?.output.lines() {
        nats -=
            line.split('\t').next().unwrap_or_default().parse::<f64>()? * std::f64::consts::LN_2;
    }
    let pass = own.cpu / PASSES as f64;
    header(&["program", "CPU s a pass", "MB", "−ln P after one update", "ratio"]);
    println!("| gi, {words} words | {pass:.3} | {:.0} | {nats:.3} | |", own.megabytes);
    if let Some(io) = peer("INSIDE_OUTSIDE") {
        // One update takes it two passes.
        let arguments = "-d 1000 -m 1 -n 1 -p 0 -T trace.txt -g start.lt words.txt".split(' ');
        let run = measure(Command::new(io).current_dir(folder).args(arguments))?;
        let trace = std::fs::read_to_string(folder.join("trace.txt"))?;
        let row = trace.lines().find(|row| row.starts_with("1\t")).ok_or("io made no update")?;
        let (nats, theirs) = (row.split('\t').nth(3).unwrap_or_default(), run.cpu / 2.0);
        println!("| io | {theirs:.1} | {:.0} | {nats} | {:.0} |", run.megabytes, theirs / pass);
    }
    println!();
    Ok(())
}

/// Every rule in Chomsky normal form with a random weight, in both notations, and random words.
fn write_problem(folder: &Path, words: usize, random: &mut impl Rng) -> Result<()> {
    let (mut own, mut theirs) = (String::new(), String::new());
    let pairs =
        (0..NONTERMINALS.pow(2)).map(|at| format!("N{} N{}", at / NONTERMINALS, at % NONTERMINALS));
    let sides: Vec<_> = pairs.chain((0..LETTERS).map(|letter| format!("'t{letter}'"))).collect();
    for lhs in 0..NONTERMINALS {
        let weights: Vec<f64> = sides.iter().map(|_| random.random_range(0.01..1.0)).collect();
        let total: f64 = weights.iter().sum();
        for (rhs, weight) in sides.iter().zip(weights) {
            writeln!(own, "N{lhs} -> {rhs} [{}]", weight / total)?;
            writeln!(theirs, "{} N{lhs} --> {}", weight / total, rhs.replace('\'', ""))?;
        }
    }
    let mut word =
        || Vec::from_iter((0..LENGTH).map(|_| format!("t{}", random.random_range(0..LETTERS))));
    let text: String = (0..words).map(|_| word().join(" ") + "\n").collect();
    for (name, text) in [("start.cfg", own), ("start.lt", theirs), ("words.txt", text)] {
        std::fs::write(folder.join(name), text)?;
    }
    Ok(())
}
