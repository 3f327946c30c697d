//! Learning by asking: the learners, the pipeline between them and the teacher, and the teachers.

mod black_boxes;
mod faults;
mod further_learners;
#[cfg(unix)]
mod programs;
mod targets;
mod theorem21;

use gi_core::teacher::{Findings, Inquiry, Oracle};
use gi_core::{Budget, Learner, Model, Pipeline, Result, Transform};
use gi_learners::query::{Lstar, Ttt};

type Transforms = Vec<Box<dyn Transform>>;
type Truth = fn(&str) -> bool;

fn learners() -> [Box<dyn Learner>; 2] {
    [Box::new(Lstar {}), Box::new(Ttt {})]
}

fn behind(transform: impl Transform) -> Transforms {
    vec![Box::new(transform)]
}

/// Runs `ttt` behind `transforms` with no budget.
fn ttt(transforms: Transforms, oracle: &mut dyn Oracle, inquiry: &Inquiry) -> Result<Findings> {
    Pipeline::new(transforms, Box::new(Ttt {}))?.query(oracle, inquiry, &Budget::default())
}

fn over(symbols: &str) -> Inquiry {
    Inquiry::over(symbols.chars().map(String::from))
}

/// All words over `symbols` up to that length.
fn words(symbols: &str, length: usize) -> Vec<String> {
    let longer = |words: &Vec<String>| {
        Some(
            words
                .iter()
                .flat_map(|word| symbols.chars().map(move |last| format!("{word}{last}")))
                .collect(),
        )
    };
    std::iter::successors(Some(vec![String::new()]), longer).take(length + 1).flatten().collect()
}

#[track_caller]
fn assert_agrees(model: &Model, words: &[String], truth: impl Fn(&str) -> bool) {
    for word in words {
        assert_eq!(model.accepts(word).unwrap(), truth(word), "on `{word}`");
    }
}

fn count(word: &str, symbol: char) -> usize {
    word.matches(symbol).count()
}

fn is_palindrome(word: &str) -> bool {
    word.chars().eq(word.chars().rev())
}

fn is_copies(word: &str, copies: usize) -> bool {
    word == word[..word.len() / copies].repeat(copies)
}

/// Whether `word` has each of `symbols` in turn, equally often and at least once.
fn is_runs(word: &str, symbols: &str) -> bool {
    let run = |symbol: char| symbol.to_string().repeat((word.len() / symbols.len()).max(1));
    word == symbols.chars().map(run).collect::<String>()
}
