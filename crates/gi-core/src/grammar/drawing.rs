//! Drawing derivations: by the probabilities of the rules, or among those of one length.

use rand::{Rng, RngCore};
use rustc_hash::FxHashMap;

use super::census::{Cell, Way};
use super::{Census, Derivation, Grammar};
use crate::{Budget, Result, Symbol};

/// The most ways that a census keeps ready for drawing.
const KEPT_WAYS: usize = 1 << 21;

/// A cell with at most this many ways is not worth keeping.
const FEW_WAYS: usize = 8;

/// About what a node of a derivation takes.
const NODE_BYTES: usize = 40;

/// The index of one of the weights whose running sums are `sums`, in proportion to them.
fn choose(sums: &[f64], random: &mut dyn RngCore) -> Option<usize> {
    let point = random.random::<f64>() * sums.last()?;
    Some(sums.partition_point(|&sum| sum <= point)).filter(|&index| index < sums.len())
}

fn running_sums(weights: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
    weights.scan(0.0, |sum, weight| {
        *sum += weight;
        Some(*sum)
    })
}

/// A grammar prepared for drawing many derivations.
#[derive(Debug, Clone)]
pub struct Sampler {
    grammar: Grammar,
    /// For each rule, its weight and those of the earlier rules of its nonterminal.
    sums: Vec<f64>,
}

impl Sampler {
    /// Prepares `grammar`.
    pub fn new(grammar: Grammar) -> Self {
        let of = |one| running_sums(grammar.rules_of(one).iter().map(|rule| rule.weight));
        Self { sums: grammar.nonterminals().flat_map(of).collect(), grammar }
    }

    /// A derivation that picks each rule in proportion to its weight; nothing if it meets a
    /// nonterminal without rules, or takes more than `max_steps`.
    pub fn draw(&self, random: &mut dyn RngCore, max_steps: usize) -> Option<Derivation> {
        let (mut rules, mut open) = (Vec::new(), vec![0]);
        while let Some(nonterminal) = open.pop().filter(|_| rules.len() < max_steps) {
            let own = self.grammar.rule_range(nonterminal);
            let rule = own.start + choose(&self.sums[own], random)?;
            rules.push(rule);
            open.extend(self.grammar.rules()[rule].children.iter().rev());
        }
        Derivation::new(&self.grammar, rules)
    }
}

/// The ways to fill each cell at each length that was drawn from, so that a cell with many is not
/// gone through for each word.
#[derive(Debug, Clone, Default)]
pub(super) struct Choices {
    ranges: FxHashMap<(Cell, usize), std::ops::Range<usize>>,
    ways: Vec<Way>,
    sums: Vec<f64>,
}

impl Choices {
    fn choose(
        &mut self,
        census: &Census,
        (cell, length): (Cell, usize),
        random: &mut dyn RngCore,
    ) -> Option<Way> {
        if self.ways.len() > KEPT_WAYS {
            *self = Self::default();
        }
        let kept = self.ranges.get(&(cell, length)).cloned();
        let range = kept.clone().unwrap_or_else(|| {
            let (start, all) = (self.ways.len(), census.log2_at(cell, length));
            self.ways.extend(census.open_ways((cell, length)));
            let shares = self.ways[start..].iter().map(|&way| (census.log2_of(way) - all).exp2());
            self.sums.extend(running_sums(shares));
            start..self.ways.len()
        });
        let way = choose(&self.sums[range.clone()], random).map(|at| self.ways[range.start + at]);
        if range.len() <= FEW_WAYS {
            self.ways.truncate(range.start);
            self.sums.truncate(range.start);
        } else if kept.is_none() {
            self.ranges.insert((cell, length), range);
        }
        way
    }
}

impl Census {
    /// The word of a derivation drawn among those of that length, in proportion to their weights.
    pub fn draw(
        &mut self,
        length: usize,
        random: &mut dyn RngCore,
        budget: &Budget,
    ) -> Result<Option<Vec<Symbol>>> {
        if self.log2_count(length, budget)? == f64::NEG_INFINITY {
            return Ok(None);
        }
        let mut choices = std::mem::take(&mut self.choices);
        let (mut rules, mut open) = (Vec::new(), vec![(0, length)]);
        while let Some(way) = open.pop().and_then(|key| choices.choose(self, key, random)) {
            if let Way::Rule(rule, _) = way {
                rules.push(rule);
                budget.check_memory("MB for a derivation", rules.len() * NODE_BYTES)?;
                budget.check_every(rules.len())?;
            }
            open.extend(way.needs().rev());
        }
        self.choices = choices;
        Ok(Derivation::word_of(&self.grammar, rules))
    }
}
