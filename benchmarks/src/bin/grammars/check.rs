//! `gi check` with a learned grammar, beside Lark's Earley parser with the exported one.

use std::path::Path;
use std::process::Command;

use gi_benchmarks::{Result, header, measure, peer};
use gi_formats::sample::Leaves;
use rand::Rng;

use crate::gi_in;
use crate::trees::{split, treebank, written};

/// Prints a verdict for each word, and then the CPU seconds that the words alone took. It stops at
/// the forest, which is the least that Lark can be asked for.
const LARK: &str = "
import lark, time
parser = lark.Lark(open('grammar.lark').read(), ambiguity='forest')
start = time.process_time()
for word in open('words.txt').read().splitlines():
    try:
        parser.parse(word)
        print('accept')
    except lark.UnexpectedInput:
        print('reject')
print(time.process_time() - start)
";

/// Lark is too slow for the treebank's longer sentences.
const LONGEST_SENTENCE: usize = 6;

pub fn run(folder: &Path, data: &Path, random: &mut impl Rng) -> Result<()> {
    let python = peer("PYTHON");
    header(&[
        "grammar",
        "words",
        "symbols",
        "accepted",
        "gi CPU s",
        "Lark CPU s",
        "ratio",
        "same verdicts",
    ]);
    let compare =
        |learner: &str, about: &str, trees: &str, words: Vec<Vec<String>>| -> Result<()> {
            std::fs::write(folder.join("sample.trees"), trees)?;
            let gap = if words[0][0].len() == 1 { "" } else { " " };
            std::fs::write(
                folder.join("words.txt"),
                String::from_iter(words.iter().map(|word| word.join(gap) + "\n")),
            )?;
            gi_in(
                folder,
                &["learn", learner, "sample.trees", "--format", "trees", "-o", "model.json"],
            )?;
            let own = gi_in(folder, &["check", "model.json", "words.txt"])?;
            let verdicts: Vec<_> =
                own.output.lines().filter_map(|line| line.split('\t').next()).collect();
            let accepted = verdicts.iter().filter(|&&verdict| verdict == "accept").count();
            let symbols: usize = words.iter().map(Vec::len).sum();
            print!(
                "| `{learner}`, {about} | {} | {symbols} | {accepted} | {:.4} |",
                words.len(),
                own.cpu
            );
            if let Some(python) = &python {
                let exported = gi_in(folder, &["export", "model.json", "--to", "lark"])?.output;
                std::fs::write(folder.join("grammar.lark"), exported)?;
                let output =
                    measure(Command::new(python).current_dir(folder).args(["-c", LARK]))?.output;
                let mut theirs: Vec<_> = output.lines().collect();
                let seconds: f64 = theirs.pop().unwrap_or_default().parse()?;
                print!(" {seconds:.2} | {:.0} | {} |", seconds / own.cpu, theirs == verdicts);
            }
            println!();
            Ok(())
        };
    let trees: String = (0..10_000).map(|at| sum(1 + at % 40, random) + "\n").collect();
    for (count, operands) in [(200, 20), (2, 2000)] {
        let word = |at: usize| {
            let mut word: Vec<_> =
                sum(operands, random).chars().filter(|sign| !"[]".contains(*sign)).collect();
            // Every other word loses a symbol.
            word.drain(word.len() / 2..word.len() / 2 + at % 2);
            word.into_iter().map(String::from).collect()
        };
        compare("precedence", "arithmetic", &trees, (0..count).map(word).collect())?;
    }
    let [known, held_out] = split(&treebank(data, Leaves::Tags)?);
    let trees: String = known.iter().map(|tree| written(tree, 0)).collect();
    let short = held_out.iter().filter(|tree| tree.word.len() <= LONGEST_SENTENCE);
    let words: Vec<Vec<_>> =
        short.map(|tree| tree.word.iter().map(|symbol| format!("s{symbol}c0")).collect()).collect();
    for learner in ["rc", "ktti(3)"] {
        compare(learner, "treebank tags", &trees, words.clone())?;
    }
    Ok(())
}

/// A random bracketed sum of products, with that many operands.
fn sum(operands: usize, random: &mut impl Rng) -> String {
    match random.random_range(0..operands) {
        0 => product(operands, random),
        left => format!("[{}+{}]", sum(left, random), product(operands - left, random)),
    }
}

fn product(operands: usize, random: &mut impl Rng) -> String {
    match random.random_range(0..operands) {
        0 => factor(operands, random),
        left => format!("[{}*{}]", product(left, random), factor(operands - left, random)),
    }
}

fn factor(operands: usize, random: &mut impl Rng) -> String {
    if operands == 1 && random.random_bool(0.9) {
        return "[a]".to_owned();
    }
    format!("[({})]", sum(operands, random))
}
