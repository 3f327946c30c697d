//! A small grammar in Chomsky normal form as dense tables, for words with very many derivations.

use rustc_hash::FxHashMap;

use super::cky::{Chart, Passes};
use super::matrix::{LANES, transpose};
use crate::{Budget, Example, Grammar, Item, Result, Rule, Symbol};

/// Beyond this many nonterminals the tables outgrow the caches.
const MOST_NONTERMINALS: usize = 128;

/// About as many multiplications take the time of one step towards a forest.
const MULTIPLICATIONS_IN_A_STEP: f64 = 150.0;

/// A forest is allowed this many steps for each symbol, however small the tables are.
const STEPS_PER_SYMBOL: usize = 56;

/// The size of the tables of a grammar.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dimensions {
    /// The number of nonterminals, rounded up to whole vectors.
    pub width: usize,
    /// Whether the grammar has most of the rules that it could have, so that no forest is small.
    pub is_full: bool,
}

impl Dimensions {
    /// Those of `grammar`, if it is in Chomsky normal form and has few enough nonterminals.
    pub fn of(grammar: &Grammar) -> Option<Self> {
        let (rules, count) = (grammar.rules(), grammar.nonterminals().len());
        if count > MOST_NONTERMINALS || grammar.fan_out() > 1 {
            return None;
        }
        let is_start_a_child = rules.iter().any(|rule| rule.children.contains(&0));
        let is_normal = |rule: &Rule| match rule.components[0][..] {
            [] => rule.lhs == 0 && !is_start_a_child,
            [Item::Terminal(_)] => true,
            _ => two_children(rule).is_some(),
        };
        let binary = rules.iter().filter_map(two_children).count();
        let is_full = count > 2 && binary >= count.pow(3) / 2;
        rules.iter().all(is_normal).then(|| Self { width: count.next_multiple_of(LANES), is_full })
    }

    /// What the weight of a word of that `length` costs.
    pub fn multiplications(self, length: usize) -> f64 {
        let (length, width) = (length as f64, self.width as f64);
        (length * width).powi(2) * (length / 6.0 + width / 2.0)
    }

    /// The steps towards a forest that take as long.
    pub fn steps(self, length: usize) -> usize {
        let steps = (self.multiplications(length) / MULTIPLICATIONS_IN_A_STEP) as usize;
        steps.saturating_add(STEPS_PER_SYMBOL * length)
    }
}

/// The children of a rule `A -> B C`, from left to right.
pub(super) fn two_children(rule: &Rule) -> Option<[usize; 2]> {
    match (&rule.components[0][..], &rule.children[..]) {
        ([Item::Part(0, 0), Item::Part(1, 0)], &[left, right]) => {
            Some([left as usize, right as usize])
        }
        _ => None,
    }
}

/// A rule in a table.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    /// Its index in the grammar.
    pub rule: usize,
    /// For a binary rule its place in `by_lhs`, and for any other its left side.
    pub place: usize,
    pub weight: f64,
}

/// The weights of a grammar in Chomsky normal form. With N nonterminals, a word of length n costs
/// O(n³N² + n²N³) in small matrix products, however many derivations it has.
///
/// A nonterminal that is 10^250 times less likely over some span than another is dropped there,
/// so a weight of 0 needs a second opinion from a forest.
#[derive(Debug, Clone)]
pub(super) struct Dense {
    width: usize,
    /// The weights of the binary rules, with a row for each left side; and with a column for each.
    pub by_lhs: Vec<f64>,
    pub by_children: Vec<f64>,
    binary: Vec<Entry>,
    lexical: FxHashMap<Symbol, Vec<Entry>>,
}

impl Dense {
    /// The tables of `grammar` with these `weights` for its rules. They leave out the empty word.
    pub fn new(grammar: &Grammar, Dimensions { width, .. }: Dimensions, weights: &[f64]) -> Self {
        let (mut binary, mut lexical) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        let (mut by_lhs, mut by_children) = (vec![0.0; width.pow(3)], vec![0.0; width.pow(3)]);
        for (index, (rule, &weight)) in grammar.rules().iter().zip(weights).enumerate() {
            let lhs = rule.lhs as usize;
            if let Some([left, right]) = two_children(rule) {
                let place = (lhs * width + left) * width + right;
                by_lhs[place] += weight;
                binary.push(Entry { rule: index, place, weight });
            } else if let Some(symbol) = rule.terminals().next() {
                lexical.entry(symbol).or_default().push(Entry { rule: index, place: lhs, weight });
            }
        }
        transpose(&mut by_children, &by_lhs, width * width, width);
        Self { width, by_lhs, by_children, binary, lexical }
    }

    pub fn rules_for(&self, symbol: Symbol) -> &[Entry] {
        self.lexical.get(&symbol).map_or(&[], Vec::as_slice)
    }

    /// The base-2 logarithm of the summed weights of the derivations that fit an example's brackets.
    pub fn log2_weight(&self, example: Example<'_>, budget: &Budget) -> Result<f64> {
        Ok(self.run(&[example], None, budget)?[0])
    }

    /// The same for each example; and adds to `counts` how often each rule is expected in them.
    pub fn add_expected(
        &self,
        examples: &[Example<'_>],
        counts: &mut [f64],
        budget: &Budget,
    ) -> Result<Vec<f64>> {
        self.run(examples, Some(counts), budget)
    }

    fn run(
        &self,
        examples: &[Example<'_>],
        counts: Option<&mut [f64]>,
        budget: &Budget,
    ) -> Result<Vec<f64>> {
        pulp::Arch::new().dispatch(Job { dense: self, examples, counts, budget })
    }
}

/// Some words for the tables. Its code is compiled once for each set of vector instructions.
struct Job<'a> {
    dense: &'a Dense,
    examples: &'a [Example<'a>],
    counts: Option<&'a mut [f64]>,
    budget: &'a Budget,
}

impl pulp::WithSimd for Job<'_> {
    type Output = Result<Vec<f64>>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        // A width that is known when compiling unrolls the short loops.
        match self.dense.width {
            8 => self.run(8),
            16 => self.run(16),
            width => self.run(width),
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn run(self, width: usize) -> Result<Vec<f64>> {
        let Self { dense, examples, mut counts, budget } = self;
        let (passes, mut slopes) = match counts {
            Some(_) => (Passes::Both, vec![0.0; dense.by_lhs.len()]),
            None => (Passes::Inside, Vec::new()),
        };
        let (mut chart, mut logs) = (Chart::new(dense, passes), Vec::with_capacity(examples.len()));
        for &example in examples {
            let log = chart.inside(example, width, budget)?;
            if let Some(counts) = counts.as_deref_mut().filter(|_| log.is_finite()) {
                chart.outside(example, width, &mut slopes, counts, budget)?;
            }
            logs.push(log);
        }
        if let Some(counts) = counts {
            for &Entry { rule, place, weight } in &dense.binary {
                counts[rule] += weight * slopes[place];
            }
        }
        Ok(logs)
    }
}
