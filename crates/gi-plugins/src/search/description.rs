//! Description lengths, in bits.
//!
//! The usual two-part code prefers a finite language to a²ⁿbⁿ. Here each *distinct* word costs the
//! choice among the model's words of its length, and each length that occurs a fixed code for its
//! rank among the model's lengths. A word that the model rejects is spelled out.

use gi_core::step::Step;
use gi_core::{Budget, Error, Hypothesis, Model, Result, Sample, Verdict};
use serde_json::Value;

/// The cost of each step, of each component of the class, and of a heuristic, so that the plainer pipeline wins a tie.
const STEP_BITS: f64 = 4.0;

/// The size of the largest grammar whose words are counted.
const COUNTED_SIZE: usize = 20_000;

fn log2(count: usize) -> f64 {
    (count.max(1) as f64).log2()
}

/// The size of `model`.
pub(super) fn of_model(model: &Model) -> f64 {
    let symbols = model.symbols().len();
    // A letter costs what its symbols do: it has about as many as it has tracks.
    let width = |step: &Step| match step {
        Step::Block(block) => block.width(),
        Step::Split(split) => split.pieces(),
        _ => 1,
    };
    let steps = model.codec().steps();
    let letter = log2(symbols + 1) * steps.iter().map(width).product::<usize>() as f64;
    let hypothesis = match model.hypothesis() {
        Hypothesis::Automaton(dfa) => {
            dfa.state_count() as f64 * 2.0
                + dfa.edge_count() as f64 * (letter + log2(dfa.state_count()))
        }
        Hypothesis::Grammar(grammar) => {
            let items: usize = grammar.rules().iter().map(|rule| rule.items().count() + 1).sum();
            items as f64 * (letter.exp2() + grammar.nonterminals().len() as f64).log2()
        }
        other => numbers_in(&serde_json::json!(other)) as f64 * letter,
    };
    let components = model.class().within.fan_out().unwrap_or(2);
    let is_heuristic = model.class().identifiable_from.is_none();
    hypothesis + STEP_BITS * (steps.len() as u64 + components + u64::from(is_heuristic)) as f64
}

fn numbers_in(json: &Value) -> usize {
    match json {
        Value::Array(items) => items.iter().map(numbers_in).sum(),
        Value::Object(fields) => fields.values().map(numbers_in).sum(),
        _ => 1,
    }
}

/// The size of the distinct words of `sample`, shortest first, for one who knows `model`.
pub(super) fn of_words(model: &Model, sample: &Sample, budget: &Budget) -> Result<f64> {
    let budget = budget.unobserved().with_states(COUNTED_SIZE);
    let (mut words, mut checker) = (model.words(&budget)?, model.checker(&budget));
    let (mut lengths, mut bits) = (Vec::new(), 0.0);
    for example in sample.iter() {
        let length = example.word.len();
        if checker.check_symbols(example.word)? == Verdict::Accept {
            lengths.push(length);
        } else {
            bits += log2(sample.len()) + (length + 1) as f64 * log2(sample.alphabet().len() + 1);
        }
    }
    let uncounted = || Error::Unsupported("its words cannot be counted".to_owned());
    Ok(bits + of_choices(&lengths, |length| words.log2_count(length)?.ok_or_else(uncounted))?)
}

/// The same, for one who knows only the alphabet.
pub(super) fn of_any_words(sample: &Sample) -> Result<f64> {
    let lengths: Vec<_> = sample.iter().map(|example| example.word.len()).collect();
    of_choices(&lengths, |length| Ok(length as f64 * log2(sample.alphabet().len())))
}

/// The size of distinct words of these sorted `lengths`, given how many there are to choose from.
fn of_choices(lengths: &[usize], mut log2_count: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    let (mut bits, mut rank, mut ranked) = (0.0, 0, 0);
    for same in lengths.chunk_by(|a, b| a == b) {
        for length in ranked..=same[0] {
            rank += usize::from(log2_count(length)? > f64::NEG_INFINITY);
        }
        ranked = same[0] + 1;
        let all = log2_count(same[0])?;
        let left = |taken: usize| {
            if all < 50.0 { (all.exp2() - taken as f64).max(1.0).log2() } else { all }
        };
        bits += 2.0 * log2(rank) + (0..same.len()).map(left).sum::<f64>();
    }
    Ok(bits)
}
