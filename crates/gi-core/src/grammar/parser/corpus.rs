//! Words that are parsed once, and then weighed under many probabilities of one grammar's rules.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Parser;
use super::dense::Dense;
use super::forest::Forest;
use super::meter;
use crate::{Budget, Example, Result};

/// Forests are kept between passes up to this many edges in all, about 300 MB.
const KEPT_EDGES: usize = 6_000_000;

/// Words are summed in batches that depend on the words alone, so threads change no result.
const MOST_BATCHES: usize = 32;
const SYMBOLS_IN_A_BATCH: usize = 200;
/// Each batch has a count for each rule, and they have at most this many together.
const MOST_COUNTS: usize = 1 << 24;

/// If the longest word times the width of the tables is more than this, its chart may take a
/// hundred megabytes, and one word is worked on at a time.
const HEAVY: usize = 4000;

/// In the cost of a pass, an edge of a forest is worth this many multiplications.
const EDGE_COST: f64 = 200.0;

enum Held {
    Kept(Forest),
    /// Its forest is built anew in each pass.
    Dropped,
    /// It goes to the dense tables.
    Tabled,
}

/// Words, parsed once for any weights of one grammar's rules: the expectation step of the
/// inside-outside algorithm. Where a word has brackets, only derivations that cross none count.
pub struct Corpus<'a> {
    parser: &'a Parser,
    words: Vec<(Example<'a>, Held)>,
    /// The words in a batch, and the least number of batches that a thread takes.
    batch: usize,
    share: usize,
    /// That of a pass, and of its part in the dense tables.
    cost: f64,
    table_cost: f64,
}

/// What one pass over a [`Corpus`] finds.
#[derive(Debug, Clone)]
pub struct Expected {
    /// The base-2 log likelihood of the words that have a derivation.
    pub log2: f64,
    /// The number of examples that have none.
    pub missed: usize,
    /// How often each rule is expected to be used.
    pub counts: Vec<f64>,
    /// What the pass was worth in multiplications. Cycles of unit or empty rules make that more
    /// than the corpus's [`cost`](Corpus::cost).
    pub cost: f64,
}

impl Expected {
    fn nothing(rules: usize) -> Self {
        Self { log2: 0.0, missed: 0, counts: vec![0.0; rules], cost: 0.0 }
    }
}

impl<'a> Corpus<'a> {
    /// Parses `examples`.
    pub fn new(parser: &'a Parser, examples: &[Example<'a>], budget: &Budget) -> Result<Self> {
        let lengths = examples.iter().map(|example| example.word.len());
        let batches = (lengths.clone().sum::<usize>() / SYMBOLS_IN_A_BATCH)
            .min(MOST_COUNTS / parser.weights.len().max(1))
            .clamp(1, MOST_BATCHES);
        let batch = examples.len().div_ceil(batches).max(1);
        let width = parser.dimensions.map_or(8, |dimensions| dimensions.width);
        let share = if lengths.max().unwrap_or(0) * width > HEAVY { batches } else { 1 };

        let edges = AtomicUsize::new(0);
        let parse = |&example: &Example<'a>| {
            let rival = parser.rival(example.word);
            let Some(forest) = parser.forest_unless(example, rival, budget)? else {
                // The outside pass takes twice as long as the inside one.
                let inside = rival.map_or(0.0, |one| one.multiplications(example.word.len()));
                return Ok(((example, Held::Tabled), 3.0 * inside));
            };
            let is_kept =
                edges.fetch_add(forest.size(), Ordering::Relaxed) + forest.size() <= KEPT_EDGES;
            let cost = EDGE_COST * forest.size() as f64;
            Ok(((example, if is_kept { Held::Kept(forest) } else { Held::Dropped }), cost))
        };
        let parsed: Result<Vec<_>> =
            examples.par_iter().with_min_len(batch * share).map(parse).collect();
        let (words, costs): (Vec<_>, Vec<f64>) = parsed?.into_iter().unzip();
        let tabled = words.iter().zip(&costs).filter(|((_, held), _)| matches!(held, Held::Tabled));
        let table_cost = tabled.map(|(_, cost)| cost).sum();
        Ok(Self { parser, words, batch, share, cost: costs.iter().sum(), table_cost })
    }

    /// The parser that it was parsed with.
    pub fn parser(&self) -> &'a Parser {
        self.parser
    }

    /// About how many multiplications one pass is worth. Some billions take a second.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// One pass, with a weight for each rule of the grammar.
    ///
    /// # Panics
    /// If there are fewer `weights` than rules.
    pub fn expect(&self, weights: &[f64], budget: &Budget) -> Result<Expected> {
        let needs_tables = self.words.iter().any(|(_, held)| matches!(held, Held::Tabled));
        let dimensions = self.parser.dimensions.filter(|_| needs_tables);
        let dense = dimensions.map(|one| Dense::new(self.parser.grammar(), one, weights));
        let batches = self.words.par_chunks(self.batch).with_min_len(self.share);
        let parts: Result<Vec<_>> =
            batches.map(|words| self.expect_in(words, weights, dense.as_ref(), budget)).collect();
        let mut all = Expected { cost: self.table_cost, ..Expected::nothing(weights.len()) };
        for part in parts? {
            (all.log2, all.missed) = (all.log2 + part.log2, all.missed + part.missed);
            all.cost += part.cost;
            all.counts.iter_mut().zip(part.counts).for_each(|(sum, count)| *sum += count);
        }
        Ok(all)
    }

    fn expect_in(
        &self,
        words: &[(Example<'_>, Held)],
        weights: &[f64],
        dense: Option<&Dense>,
        budget: &Budget,
    ) -> Result<Expected> {
        let mut found = Expected::nothing(weights.len());
        let counts = &mut found.counts[..];
        let tabled = words.iter().filter(|(_, held)| matches!(held, Held::Tabled));
        let tabled: Vec<_> = tabled.map(|&(example, _)| example).collect();
        let logs = dense.map(|dense| dense.add_expected(&tabled, counts, budget)).transpose()?;
        let mut logs = logs.into_iter().flatten();
        for &(example, ref held) in words {
            budget.check()?;
            let times = example.count as f64;
            let effort = &mut meter::effort(example.word, budget);
            let mut count = |forest: &Forest| forest.add_expected(weights, times, counts, effort);
            let log2 = match held {
                Held::Kept(forest) => count(forest)?,
                Held::Dropped => count(&self.parser.forest(example, budget)?)?,
                Held::Tabled => match logs.next() {
                    Some(log2) if log2.is_finite() => log2,
                    _ if !self.parser.accepts(example.word, budget)? => f64::NEG_INFINITY,
                    _ => count(&self.parser.forest(example, budget)?)?,
                },
            };
            // Without cycles each edge is visited twice.
            found.cost += EDGE_COST / 2.0 * effort.spent() as f64;
            if log2.is_finite() {
                found.log2 += times * log2;
            } else {
                found.missed += 1;
            }
        }
        Ok(found)
    }
}

impl std::fmt::Debug for Corpus<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Corpus").field("words", &self.words.len()).finish_non_exhaustive()
    }
}
