//! The probabilities of a grammar's rules, by expectation maximisation over parsed words.

use gi_core::{Budget, Corpus, Expected, Grammar, Result};

/// A smaller probability becomes 0, before its products become subnormal and slow.
const VANISHED: f64 = 1e-40;

/// How far a fit has come.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub passes: usize,
    /// The base-2 log likelihood in the last pass, and its gain on the one before.
    pub log2: f64,
    pub gain: f64,
    /// What that pass was worth in multiplications.
    pub cost: f64,
}

/// Improves `weights` for as long as `goes_on` says. Returns the last pass, whose counts give the
/// next weights.
pub(super) fn fit(
    corpus: &Corpus<'_>,
    weights: &[f64],
    budget: &Budget,
    mut goes_on: impl FnMut(Progress) -> Result<bool>,
) -> Result<Expected> {
    let (mut weights, mut before, mut passes) = (weights.to_vec(), f64::NEG_INFINITY, 0);
    loop {
        let last = corpus.expect(&proportions(corpus.parser().grammar(), &weights), budget)?;
        passes += 1;
        let derives_nothing = last.counts.iter().all(|&count| count == 0.0);
        let progress =
            Progress { passes, log2: last.log2, gain: last.log2 - before, cost: last.cost };
        if derives_nothing || !goes_on(progress)? {
            return Ok(last);
        }
        (weights, before) = (last.counts, last.log2);
    }
}

/// Each rule's share of the `counts` of its left side.
pub(super) fn proportions(grammar: &Grammar, counts: &[f64]) -> Vec<f64> {
    let shares = grammar.nonterminals().flat_map(|lhs| {
        let own = &counts[grammar.rule_range(lhs)];
        let total: f64 = own.iter().sum();
        own.iter().map(move |&count| if count > VANISHED * total { count / total } else { 0.0 })
    });
    shares.collect()
}

/// The grammar with probabilities in proportion to `counts`, without its rarest rules as far as
/// their counts sum to `spared`. While that is below 1, every word keeps a derivation.
pub(super) fn estimated(grammar: &Grammar, counts: &[f64], mut spared: f64) -> Result<Grammar> {
    let (mut counts, mut order) = (counts.to_vec(), Vec::from_iter(0..counts.len()));
    order.sort_by(|&a, &b| counts[a].total_cmp(&counts[b]));
    for rule in order {
        spared -= counts[rule];
        counts[rule] = if spared >= 0.0 { 0.0 } else { counts[rule] };
    }
    let rules = grammar.rules().iter().zip(proportions(grammar, &counts));
    Grammar::weighted(
        rules.filter(|rule| rule.1 > 0.0).map(|(rule, share)| rule.clone().weighing(share)),
    )
}
