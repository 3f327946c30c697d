//! The greedy choice of constraints that reject the negative words.

use std::collections::BTreeMap;

use gi_core::{Budget, Condition, Result};

use super::weights::{Weights, perceptron};
use crate::labelled::training::Word;

const MOST_RULES: usize = 16;
const LARGEST_MODULUS: u32 = 12;
const MOST_CLIMBS: usize = 16;

/// No later constraint brings back a positive word, so it is worth at least this many negative ones.
const POSITIVE_WORTH: i64 = 4;

/// The letter counts of some words.
#[derive(Clone)]
pub(super) struct Counts {
    /// For each letter, its count in each word.
    pub columns: Vec<Vec<i32>>,
    pub positive: Vec<bool>,
    /// About how many negative words there were for each positive one, so that both labels count.
    imbalance: i64,
}

pub(super) struct Rule {
    pub weights: Weights,
    pub condition: Condition,
}

impl Rule {
    /// The negative words that it must reject to be worth stating.
    fn price(&self) -> i64 {
        let weights = self.weights.iter().filter(|&&weight| weight != 0);
        let residues = match &self.condition {
            Condition::Congruent { modulus, .. } => i64::from(modulus.ilog2()),
            _ => 0,
        };
        1 + residues
            + weights.map(|weight| 1 + i64::from(weight.unsigned_abs().ilog2())).sum::<i64>()
    }
}

impl Counts {
    pub fn new<'a>(words: impl Iterator<Item = &'a Word>, letters: usize) -> Self {
        let mut counts =
            Self { columns: vec![Vec::new(); letters], positive: Vec::new(), imbalance: 1 };
        for (index, word) in words.enumerate() {
            counts.columns.iter_mut().for_each(|column| column.push(0));
            word.letters.iter().for_each(|&letter| counts.columns[usize::from(letter)][index] += 1);
            counts.positive.push(word.positive);
        }
        counts.imbalance = ((counts.positive.len() / counts.positives().max(1)) as i64 - 1).max(1);
        counts
    }

    pub fn positives(&self) -> usize {
        self.positive.iter().filter(|&&positive| positive).count()
    }

    fn sums(&self, weights: &[i32]) -> Vec<i32> {
        let mut sums = vec![0; self.positive.len()];
        for (column, &weight) in self.columns.iter().zip(weights).filter(|term| *term.1 != 0) {
            sums.iter_mut().zip(column).for_each(|(sum, count)| *sum += weight * count);
        }
        sums
    }

    /// The words that meet all `rules`.
    fn meeting<'a>(&self, rules: impl IntoIterator<Item = &'a Rule>) -> Self {
        let mut meets = vec![true; self.positive.len()];
        for rule in rules {
            for (meets, sum) in meets.iter_mut().zip(self.sums(&rule.weights)) {
                *meets &= rule.condition.holds(sum.into());
            }
        }
        let kept: Vec<_> = (0..meets.len()).filter(|&word| meets[word]).collect();
        let columns = self.columns.iter().map(|all| kept.iter().map(|&word| all[word]).collect());
        Self {
            columns: columns.collect(),
            positive: kept.iter().map(|&word| self.positive[word]).collect(),
            imbalance: self.imbalance,
        }
    }

    /// The sums of the words in rising order, each with what is saved by rejecting its words.
    fn saved_by_sum(&self, weights: &[i32]) -> Vec<(i64, i64)> {
        let sums = self.sums(weights);
        let loss = POSITIVE_WORTH.max(2 * self.imbalance);
        let words = (sums.iter().zip(&self.positive))
            .map(|(&sum, &positive)| (i64::from(sum), if positive { -loss } else { 1 }));
        let least = i64::from(sums.iter().copied().min().unwrap_or(0));
        let most = i64::from(sums.iter().copied().max().unwrap_or(0));
        // Counting is quicker than sorting, but the sums of long words lie too far apart.
        let mut saved: Vec<_> = if most - least <= 4 * sums.len() as i64 {
            let mut counted: Vec<_> = (least..=most).map(|sum| (sum, 0)).collect();
            words.for_each(|(sum, saved)| counted[(sum - least) as usize].1 += saved);
            counted
        } else {
            let mut sorted = BTreeMap::new();
            words.for_each(|(sum, saved)| *sorted.entry(sum).or_default() += saved);
            sorted.into_iter().collect()
        };
        saved.retain(|entry| entry.1 != 0);
        saved
    }

    /// The best rule on these `weights` or their negation, with what it saves beyond its price.
    fn best_rule(&self, weights: &[i32]) -> Option<(i64, Rule)> {
        if self.positive.is_empty() {
            return None;
        }
        let saved = self.saved_by_sum(weights);
        let total: i64 = saved.iter().map(|entry| entry.1).sum();

        let (mut options, mut below) = (Vec::new(), 0);
        for &(sum, here) in &saved {
            options.push((below, 1, Condition::AtLeast(sum)));
            options.push((total - below - here, -1, Condition::AtLeast(-sum)));
            options.push((total - here, 1, Condition::Equal(sum)));
            below += here;
        }
        options = options.into_iter().max_by_key(|option| option.0).into_iter().collect();
        for modulus in 2..=LARGEST_MODULUS {
            let mut by_residue = vec![0; modulus as usize];
            saved.iter().for_each(|&(sum, here)| {
                by_residue[sum.rem_euclid(modulus.into()) as usize] += here
            });
            let residues =
                (0..modulus).filter(|&residue| by_residue[residue as usize] < 0).collect();
            let rejected = by_residue.iter().filter(|&&here| here > 0).sum();
            options.push((rejected, 1, Condition::Congruent { modulus, residues }));
        }
        let priced = options.into_iter().map(|(saved, sign, condition)| {
            let rule =
                Rule { weights: weights.iter().map(|weight| sign * weight).collect(), condition };
            (saved - rule.price(), rule)
        });
        priced.rev().max_by_key(|option| option.0)
    }

    fn best_of(&self, vectors: &[Weights], budget: &Budget) -> Result<Option<(i64, Rule)>> {
        budget.check()?;
        Ok(vectors
            .iter()
            .rev()
            .filter_map(|weights| self.best_rule(weights))
            .max_by_key(|option| option.0))
    }

    /// The best rule from `vectors` or a perceptron, improved one weight at a time, if it pays.
    fn next_rule(&self, vectors: &[Weights], budget: &Budget) -> Result<Option<Rule>> {
        let vectors = [vectors, &perceptron(self)].concat();
        let Some(mut best) = self.best_of(&vectors, budget)?.filter(|best| best.0 > 0) else {
            return Ok(None);
        };
        for _ in 0..MOST_CLIMBS {
            let nudged = |(letter, by): (usize, i32)| {
                let mut weights = best.1.weights.clone();
                weights[letter] += by;
                weights
            };
            let near = (0..self.columns.len()).flat_map(|letter| [(letter, 1), (letter, -1)]);
            match self.best_of(&near.map(nudged).collect::<Vec<_>>(), budget)? {
                Some(better) if better.0 > best.0 => best = better,
                _ => break,
            }
        }
        Ok(Some(best.1))
    }

    /// The words that `rules` get wrong, plus their prices.
    fn cost<'a>(&self, rules: impl Iterator<Item = &'a Rule> + Clone) -> i64 {
        let accepted = self.meeting(rules.clone());
        let lost = (self.positives() - accepted.positives()) as i64;
        let let_in = (accepted.positive.len() - accepted.positives()) as i64;
        lost * self.imbalance + let_in + rules.map(Rule::price).sum::<i64>()
    }

    /// Rules that each pay given the others, and their [`cost`](Self::cost).
    pub fn cover(&self, vectors: &[Weights], budget: &Budget) -> Result<(Vec<Rule>, i64)> {
        let (mut rules, mut left) = (Vec::new(), self.clone());
        while rules.len() < MOST_RULES
            && let Some(rule) = left.next_rule(vectors, budget)?
        {
            left = left.meeting([&rule]);
            rules.push(rule);
        }
        let mut cost = self.cost(rules.iter());
        for index in (0..rules.len()).rev() {
            let without = self.cost(rules[..index].iter().chain(&rules[index + 1..]));
            if without <= cost {
                rules.remove(index);
                cost = without;
            }
        }
        Ok((rules, cost))
    }
}
