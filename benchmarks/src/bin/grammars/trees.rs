//! `rc` and `ktti(3)` on a treebank: how their time grows, and what they cover.

use std::path::Path;

use gi_benchmarks::{Result, header};
use gi_core::{
    Budget, Element, Example, Grammar, Hypothesis, Learner, Parser, Rule, Sample, Symbol,
};
use gi_formats::sample::{Conflicts, Leaves, Options, Reader, read_from};
use gi_learners::trees::{Ktti, Rc};

use crate::gi_in;

const OPEN: Symbol = Symbol::MAX;
const CLOSE: Symbol = Symbol::MAX - 1;

pub fn run(folder: &Path, data: &Path) -> Result<()> {
    header(&[
        "learner",
        "leaves",
        "CPU s",
        "× 10",
        "× 100",
        "rules",
        "trees covered",
        "words covered",
    ]);
    for (leaves, name) in [(Leaves::Tags, "tags"), (Leaves::Words, "words")] {
        let sample = treebank(data, leaves)?;
        for learner in [&Rc {} as &dyn Learner, &Ktti::new(3)] {
            print!("| {} | {name} |", learner.expression());
            for copies in [1, 10, 100] {
                let copy = |copy| sample.iter().map(move |tree| written(tree, copy));
                std::fs::write(
                    folder.join("bank.trees"),
                    String::from_iter((0..copies).flat_map(copy)),
                )?;
                let arguments = [
                    "learn",
                    &learner.expression(),
                    "bank.trees",
                    "--format",
                    "trees",
                    "-o",
                    "bank.json",
                ];
                print!(" {:.3} |", gi_in(folder, &arguments)?.cpu);
            }
            cover(learner, &sample)?;
        }
    }
    println!();
    Ok(())
}

/// The trees of all `.ptb` files, in the order of their names.
pub fn treebank(data: &Path, leaves: Leaves) -> Result<Sample> {
    let entries = std::fs::read_dir(data.join("trees"))?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ptb"));
    paths.sort();
    let options = Options { leaves, ..Options::default() };
    let readers = paths.iter().map(|path| Ok(Reader::open(path, &options)?));
    Ok(read_from(readers.collect::<Result<_>>()?, Vec::new(), Conflicts::Stop)?.sample)
}

/// Nine trees in ten to learn from, and the tenth.
pub fn split(sample: &Sample) -> [Sample; 2] {
    [false, true].map(|held_out| {
        let part = sample.iter().enumerate().filter(|(index, _)| (index % 10 == 0) == held_out);
        sample.with_examples(part.map(|(_, tree)| tree))
    })
}

/// The symbols of a tree with its brackets between them.
fn signs(tree: Example<'_>) -> Vec<Symbol> {
    let mut signs = Vec::new();
    for (&symbol, at) in tree.word.iter().zip(0..) {
        signs.extend(tree.brackets.iter().filter(|span| span.start == at).map(|_| OPEN));
        signs.push(symbol);
        signs.extend(tree.brackets.iter().filter(|span| span.end == at + 1).map(|_| CLOSE));
    }
    signs
}

/// A line for a tree. Each `copy` has symbols of its own, so that it is all new to a learner.
pub fn written(tree: Example<'_>, copy: usize) -> String {
    let text = |sign| match sign {
        OPEN => "[".to_owned(),
        CLOSE => "]".to_owned(),
        symbol => format!("s{symbol}c{copy}"),
    };
    Vec::from_iter(signs(tree).into_iter().map(text)).join(" ") + "\n"
}

fn cover(learner: &dyn Learner, sample: &Sample) -> Result<()> {
    let ([known, held_out], budget) = (split(sample), Budget::default());
    let Hypothesis::Grammar(grammar) = learner.learn(&known, &budget)? else {
        return Err("the learner gave no grammar".into());
    };
    let bracketed = |rule: &Rule| {
        let [open, close] = [OPEN, CLOSE].map(|sign| [Element::Terminal(sign)]);
        Rule::context_free(rule.lhs, open.into_iter().chain(rule.elements()).chain(close))
    };
    let of_trees = Parser::new(&Grammar::new(grammar.rules().iter().map(bracketed))?);
    let (of_words, mut trees, mut words) = (Parser::new(&grammar), 0, 0);
    for tree in held_out.iter() {
        trees += usize::from(of_trees.accepts(&signs(tree), &budget)?);
        words += usize::from(of_words.accepts(tree.word, &budget)?);
    }
    println!(
        " {} | {trees} of {all} | {words} of {all} |",
        grammar.rules().len(),
        all = held_out.len()
    );
    Ok(())
}
