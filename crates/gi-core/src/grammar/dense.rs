//! A small grammar in Chomsky normal form as dense tables, for words with very many derivations.

use rustc_hash::FxHashMap;

use super::cky::Chart;
use super::matrix::{LANES, transpose};
use super::{Grammar, Item, Rule};
use crate::{Budget, Example, Result, Symbol};

/// Beyond this many nonterminals the tables outgrow the caches.
const MOST_NONTERMINALS: usize = 128;

/// About as many multiplications take the time of one step towards a [`Forest`](super::Forest).
const MULTIPLICATIONS_IN_A_STEP: f64 = 300.0;

/// The weights of a grammar in Chomsky normal form. With N nonterminals, a word of length n costs
/// O(n³N² + n²N³) in small matrix products, however many derivations it has.
///
/// A nonterminal that is 10^250 times less likely over some span than another is dropped there,
/// so a weight of 0 needs a second opinion from a [`Forest`](super::Forest).
#[derive(Debug, Clone)]
pub struct Dense {
    /// The number of nonterminals, rounded up to whole vectors.
    pub(super) width: usize,
    /// The weights of the binary rules, with a row for each left side; and with a column for each.
    pub(super) by_lhs: Vec<f64>,
    pub(super) by_children: Vec<f64>,
    /// The index, the place in `by_lhs` and the weight of each binary rule.
    binary: Vec<(usize, usize, f64)>,
    /// For each symbol: the index, the left side and the weight of each of its rules.
    lexical: FxHashMap<Symbol, Vec<(usize, usize, f64)>>,
}

impl Dense {
    /// The tables of `grammar` with these `weights` for its rules, if it is in Chomsky normal form
    /// and has few enough nonterminals. They leave out the empty word.
    pub fn new(grammar: &Grammar, weights: &[f64]) -> Option<Self> {
        let width = Self::fits(grammar).then(|| Self::width(grammar))?;
        let (mut binary, mut lexical) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        let (mut by_lhs, mut by_children) = (vec![0.0; width.pow(3)], vec![0.0; width.pow(3)]);
        for (index, (rule, &weight)) in grammar.rules().iter().zip(weights).enumerate() {
            let lhs = rule.lhs as usize;
            if let Some([left, right]) = rule.binary() {
                let place = (lhs * width + left) * width + right;
                by_lhs[place] += weight;
                binary.push((index, place, weight));
            } else if let Some(symbol) = rule.terminals().next() {
                lexical.entry(symbol).or_default().push((index, lhs, weight));
            }
        }
        transpose(&mut by_children, &by_lhs, width * width, width);
        Some(Self { width, by_lhs, by_children, binary, lexical })
    }

    pub(super) fn fits(grammar: &Grammar) -> bool {
        let is_child = grammar.rules().iter().any(|rule| rule.children.contains(&0));
        let is_normal = |rule: &Rule| match rule.components[0][..] {
            [] => rule.lhs == 0 && !is_child,
            [Item::Terminal(_)] => true,
            _ => rule.binary().is_some(),
        };
        grammar.nonterminals().len() <= MOST_NONTERMINALS
            && grammar.fan_out() == 1
            && grammar.rules().iter().all(is_normal)
    }

    fn width(grammar: &Grammar) -> usize {
        grammar.nonterminals().len().next_multiple_of(LANES)
    }

    /// The steps towards a forest that take as long as the tables do on a word of that `length`;
    /// none if the grammar has most of the rules that it could have.
    pub(super) fn cost(grammar: &Grammar, length: usize) -> usize {
        let nonterminals = grammar.nonterminals().len();
        let binary = grammar.rules().iter().filter(|rule| rule.children.len() == 2);
        if nonterminals > 2
            && binary.take(nonterminals.pow(3) / 2).count() == nonterminals.pow(3) / 2
        {
            return 0;
        }
        let (length, width) = (length as f64, Self::width(grammar) as f64);
        let multiplications = (length * width).powi(2) * (length / 6.0 + width / 2.0);
        (multiplications / MULTIPLICATIONS_IN_A_STEP + 16.0 * length) as usize
    }

    pub(super) fn rules_for(&self, symbol: Symbol) -> &[(usize, usize, f64)] {
        self.lexical.get(&symbol).map_or(&[], Vec::as_slice)
    }

    /// The base-2 logarithm of the summed weights of the derivations that fit an example's brackets.
    pub fn log2_weight(&self, example: Example<'_>, budget: &Budget) -> Result<f64> {
        Chart::new(self, false).inside(example, self.width, budget)
    }

    /// The same for each example; and adds to `counts` how often each rule is expected in them.
    ///
    /// It is always inlined, so a caller can choose its vector instructions at run time.
    #[inline(always)]
    pub fn add_expected(
        &self,
        examples: &[Example<'_>],
        counts: &mut [f64],
        budget: &Budget,
    ) -> Result<Vec<f64>> {
        // A width that is known when compiling unrolls the short loops.
        match self.width {
            8 => self.add_expected_at(8, examples, counts, budget),
            16 => self.add_expected_at(16, examples, counts, budget),
            width => self.add_expected_at(width, examples, counts, budget),
        }
    }

    #[inline(always)]
    fn add_expected_at(
        &self,
        width: usize,
        examples: &[Example<'_>],
        counts: &mut [f64],
        budget: &Budget,
    ) -> Result<Vec<f64>> {
        let (mut chart, mut logs) = (Chart::new(self, true), Vec::with_capacity(examples.len()));
        let mut slopes = vec![0.0; self.by_lhs.len()];
        for &example in examples {
            let log = chart.inside(example, width, budget)?;
            if log.is_finite() {
                chart.outside(example, width, &mut slopes, counts, budget)?;
            }
            logs.push(log);
        }
        self.binary
            .iter()
            .for_each(|&(rule, place, weight)| counts[rule] += weight * slopes[place]);
        Ok(logs)
    }
}

impl Rule {
    /// The children of a rule `A -> B C`, from left to right.
    pub(super) fn binary(&self) -> Option<[usize; 2]> {
        match (&self.components[0][..], &self.children[..]) {
            ([Item::Part(0, 0), Item::Part(1, 0)], &[left, right]) => {
                Some([left as usize, right as usize])
            }
            _ => None,
        }
    }
}
