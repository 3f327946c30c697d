//! The probabilities of a grammar's rules, by expectation maximisation over parsed words.

use std::sync::atomic::{AtomicUsize, Ordering};

use gi_core::{Budget, Dense, Example, Forest, Grammar, Parser, Result};
use rayon::prelude::*;

/// Forests are kept between passes up to this many edges in all, about 300 MB.
const KEPT_EDGES: usize = 6_000_000;

/// Words are summed in batches that depend on the words alone, so threads change no result.
const MOST_BATCHES: usize = 32;
const SYMBOLS_IN_A_BATCH: usize = 200;

/// A smaller probability becomes 0, before its products become subnormal and slow.
const VANISHED: f64 = 1e-40;

enum Parsed {
    Kept(Forest),
    /// Its forest is built anew in each pass.
    Dropped,
    /// It goes to the dense tables.
    Dense,
}

/// Words, parsed once for any weights of one grammar's rules.
pub(super) struct Corpus<'a> {
    parser: &'a Parser,
    words: Vec<(Example<'a>, Parsed)>,
    batch: usize,
    /// About how many multiplications one pass is worth.
    pub cost: f64,
}

/// What one pass over the words finds.
#[derive(Debug, Clone)]
pub(super) struct Expected {
    /// The base-2 log likelihood of the words that have a derivation.
    pub log2: f64,
    /// The number of distinct words that have none.
    pub missed: usize,
    /// How often each rule is expected to be used.
    pub counts: Vec<f64>,
}

impl<'a> Corpus<'a> {
    pub fn new(parser: &'a Parser, examples: &[Example<'a>], budget: &Budget) -> Result<Self> {
        let symbols: usize = examples.iter().map(|example| example.word.len()).sum();
        let batches = (symbols / SYMBOLS_IN_A_BATCH).clamp(1, MOST_BATCHES);
        let batch = examples.len().div_ceil(batches).max(1);
        let (edges, width) =
            (AtomicUsize::new(0), parser.grammar().nonterminals().len().max(8) as f64);
        let parse = |&example: &Example<'a>| {
            let Some(forest) = parser.sparse_forest(example, budget)? else {
                let length = example.word.len() as f64;
                return Ok((
                    (example, Parsed::Dense),
                    (length * width).powi(2) * (length + 3.0 * width) / 2.0,
                ));
            };
            let is_kept = edges.fetch_add(forest.size(), Ordering::Relaxed) < KEPT_EDGES;
            let cost = 200.0 * forest.size() as f64;
            Ok(((example, if is_kept { Parsed::Kept(forest) } else { Parsed::Dropped }), cost))
        };
        let parsed: Result<Vec<_>> = examples.par_iter().with_min_len(batch).map(parse).collect();
        let (words, costs): (_, Vec<f64>) = parsed?.into_iter().unzip();
        Ok(Self { parser, words, batch, cost: costs.iter().sum() })
    }

    /// Improves `weights` again and again. `go_on` is told the number of passes so far, their last
    /// log likelihood and its gain. Returns the last pass, whose counts give the next weights.
    pub fn fit(
        &self,
        weights: &[f64],
        budget: &Budget,
        mut go_on: impl FnMut(usize, f64, f64) -> bool,
    ) -> Result<Expected> {
        let (mut weights, mut before, mut passes) = (weights.to_vec(), f64::NEG_INFINITY, 0);
        loop {
            let expected = self.expect(&proportions(self.parser.grammar(), &weights), budget)?;
            passes += 1;
            if expected.missed == self.words.len()
                || !go_on(passes, expected.log2, expected.log2 - before)
            {
                return Ok(expected);
            }
            (weights, before) = (expected.counts, expected.log2);
        }
    }

    /// One pass with these probabilities.
    pub fn expect(&self, weights: &[f64], budget: &Budget) -> Result<Expected> {
        let needs_tables = self.words.iter().any(|(_, parsed)| matches!(parsed, Parsed::Dense));
        let dense = needs_tables.then(|| Dense::new(self.parser.grammar(), weights)).flatten();
        let batches = self.words.par_chunks(self.batch);
        let parts: Result<Vec<_>> =
            batches.map(|words| self.expect_in(words, weights, dense.as_ref(), budget)).collect();
        let mut all = Expected { log2: 0.0, missed: 0, counts: vec![0.0; weights.len()] };
        for part in parts? {
            (all.log2, all.missed) = (all.log2 + part.log2, all.missed + part.missed);
            all.counts.iter_mut().zip(part.counts).for_each(|(sum, count)| *sum += count);
        }
        Ok(all)
    }

    fn expect_in(
        &self,
        words: &[(Example<'_>, Parsed)],
        weights: &[f64],
        dense: Option<&Dense>,
        budget: &Budget,
    ) -> Result<Expected> {
        let mut found = Expected { log2: 0.0, missed: 0, counts: vec![0.0; weights.len()] };
        let counts = &mut found.counts[..];
        let tabled = words.iter().filter(|(_, parsed)| matches!(parsed, Parsed::Dense));
        let examples: Vec<_> = tabled.map(|&(example, _)| example).collect();
        let tabled = dense.map(|dense| {
            pulp::Arch::new().dispatch(Tabled { dense, examples: &examples, counts, budget })
        });
        let mut tabled = tabled.transpose()?.into_iter().flatten();
        for &(example, ref parsed) in words {
            budget.check()?;
            let times = example.count as f64;
            let from_tables = matches!(parsed, Parsed::Dense).then(|| tabled.next()).flatten();
            let log2 = match (parsed, from_tables) {
                (Parsed::Kept(forest), _) => forest.add_expected(weights, times, counts, budget)?,
                (_, Some(log2))
                    if log2.is_finite() || !self.parser.accepts(example.word, budget)? =>
                {
                    log2
                }
                _ => self
                    .parser
                    .forest(example, budget)?
                    .add_expected(weights, times, counts, budget)?,
            };
            if log2.is_finite() {
                found.log2 += times * log2;
            } else {
                found.missed += 1;
            }
        }
        Ok(found)
    }
}

/// A call of the dense tables, compiled once for each set of vector instructions.
struct Tabled<'a> {
    dense: &'a Dense,
    examples: &'a [Example<'a>],
    counts: &'a mut [f64],
    budget: &'a Budget,
}

impl pulp::WithSimd for Tabled<'_> {
    type Output = Result<Vec<f64>>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        self.dense.add_expected(self.examples, self.counts, self.budget)
    }
}

/// The weight of each rule.
pub(super) fn weights_of(grammar: &Grammar) -> Vec<f64> {
    grammar.rules().iter().map(|rule| rule.weight).collect()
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
