//! Probabilities of grammars: how much mass the finite derivations have, and scaling that to 1.

use super::{Grammar, Rule};
use crate::{Budget, Error, Result};

/// The number of rule visits after which a slowly converging sum is taken as it is.
const EFFORT: usize = 400_000_000;

/// log₂(2^a + 2^b).
#[inline]
pub fn log2_sum(a: f64, b: f64) -> f64 {
    let (high, low) = if a > b { (a, b) } else { (b, a) };
    if low == f64::NEG_INFINITY { high } else { high + (1.0 + (low - high).exp2()).log2() }
}

impl Grammar {
    /// How far from 1 the probabilities of one choice may sum. It is NLTK's margin.
    pub const MARGIN: f64 = 0.01;

    /// Fails if the rules of some nonterminal have probabilities that do not sum to 1.
    pub fn check_sums(&self) -> Result<()> {
        for nonterminal in self.nonterminals().filter(|_| self.is_weighted()) {
            let rules = self.rules_of(nonterminal);
            let sum: f64 = rules.iter().map(|rule| rule.weight).sum();
            if !rules.is_empty() && (sum - 1.0).abs() > Self::MARGIN {
                let (name, sum) = (self.name(nonterminal), sum as f32);
                let reason = format!("the probabilities of `{name}` sum to {sum}, not 1");
                return Err(Error::malformed("grammar", reason));
            }
        }
        Ok(())
    }

    /// For each nonterminal, the total weight of its derivations by `allowed` rules.
    pub fn masses(&self, allowed: impl Fn(&Rule) -> bool, budget: &Budget) -> Result<Vec<f64>> {
        let mut masses = vec![0.0; self.nonterminals().len()];
        for sweep in 0..(EFFORT / (self.rules().len() + 1)).min(1_000_000) {
            budget.check_every(sweep * self.rules().len().max(1).next_power_of_two())?;
            let mut settled = true;
            for nonterminal in self.nonterminals().rev() {
                // Newton's step in this one unknown, which solves a loop at once.
                let old = masses[nonterminal as usize];
                let (mut value, mut slope) = (0.0, 0.0);
                for rule in self.rules_of(nonterminal).iter().filter(|rule| allowed(rule)) {
                    let others = rule.children.iter().filter(|&&child| child != nonterminal);
                    let factor =
                        others.clone().fold(rule.weight, |all, &one| all * masses[one as usize]);
                    let own = (rule.children.len() - others.count()) as i32;
                    value += factor * f64::powi(old, own);
                    slope += factor * f64::from(own) * f64::powi(old, (own - 1).max(0));
                }
                let step = (value - old) / if slope < 1.0 { 1.0 - slope } else { 1.0 };
                if !step.is_finite() {
                    return Err(Error::malformed("grammar", "its weights have no finite sum"));
                }
                settled &= step <= old * 1e-14;
                masses[nonterminal as usize] += step.max(0.0);
            }
            if settled {
                break;
            }
        }
        Ok(masses)
    }

    /// The grammar whose words have probabilities in the same proportions, summing to 1.
    pub fn normalized(self, budget: &Budget) -> Result<Self> {
        if !self.is_weighted() {
            return Ok(self);
        }
        let masses = self.masses(|_| true, budget)?;
        let mass = |rule: &Rule| {
            rule.children.iter().fold(rule.weight, |all, &one| all * masses[one as usize])
        };
        self.changed(|mut rules| {
            for own in rules.chunk_by_mut(|a, b| a.lhs == b.lhs) {
                let total = own.iter().map(mass).sum::<f64>().max(f64::MIN_POSITIVE);
                own.iter_mut().for_each(|rule| rule.weight = mass(rule) / total);
            }
            rules
        })
    }
}
