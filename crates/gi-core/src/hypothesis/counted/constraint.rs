//! One linear constraint on the letter counts of a word.

use serde::{Deserialize, Serialize};

use crate::{Alphabet, Error, Result, Symbol};

/// What a weighted sum of letter counts must be.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Condition {
    /// That number.
    Equal(i64),
    /// That number or more.
    AtLeast(i64),
    /// In one of some residue classes.
    Congruent {
        /// The divisor, at least 1.
        modulus: u32,
        /// The remainders that are allowed.
        residues: Vec<u32>,
    },
}

impl Condition {
    /// Whether `sum` meets it.
    pub fn holds(&self, sum: i64) -> bool {
        match self {
            Self::Equal(value) => sum == *value,
            Self::AtLeast(bound) => sum >= *bound,
            Self::Congruent { modulus, residues } => {
                let residue = sum.checked_rem_euclid((*modulus).into());
                residue.is_some_and(|residue| residues.contains(&(residue as u32)))
            }
        }
    }

    /// False only if no sum in `least..=most` meets it.
    pub(super) fn may_hold(&self, least: i64, most: i64) -> bool {
        match self {
            Self::Equal(value) => (least..=most).contains(value),
            Self::AtLeast(bound) => most >= *bound,
            Self::Congruent { .. } => true,
        }
    }
}

/// A condition on the sum of the weights of a word's letters.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Constraint {
    weights: Vec<(Symbol, i32)>,
    condition: Condition,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    weights: Vec<(Symbol, i32)>,
    condition: Condition,
}

impl TryFrom<Stored> for Constraint {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::new(stored.weights, stored.condition)
    }
}

impl Constraint {
    /// A condition on the sum of `weights`, in which other letters weigh nothing.
    pub fn new(
        weights: impl IntoIterator<Item = (Symbol, i32)>,
        condition: Condition,
    ) -> Result<Self> {
        let mut weights: Vec<_> = weights.into_iter().filter(|term| term.1 != 0).collect();
        weights.sort_unstable();
        if weights.windows(2).any(|two| two[0].0 == two[1].0) {
            return Err(Error::malformed("constraint", "a letter has two weights"));
        }
        if let Condition::Congruent { modulus, residues } = &condition
            && (*modulus == 0 || residues.iter().any(|residue| residue >= modulus))
        {
            return Err(Error::malformed("constraint", "a modulus must exceed its residues and 0"));
        }
        Ok(Self { weights, condition })
    }

    /// The letters that weigh anything, in order, with their weights.
    pub fn weights(&self) -> &[(Symbol, i32)] {
        &self.weights
    }

    /// What the sum must be.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// Whether `word` meets it.
    pub fn is_met_by(&self, word: &[Symbol]) -> bool {
        self.condition.holds(word.iter().map(|&letter| self.weight(letter)).sum())
    }

    /// The constraint over `letters`, as in `#a - 2 #b ≥ 1`.
    pub fn show(&self, letters: &Alphabet) -> String {
        let mut sum = String::new();
        for &(letter, weight) in &self.weights {
            sum += match (sum.is_empty(), weight < 0) {
                (true, true) => "-",
                (true, false) => "",
                (false, true) => " - ",
                (false, false) => " + ",
            };
            if weight.unsigned_abs() > 1 {
                sum += &format!("{} ", weight.unsigned_abs());
            }
            sum += &format!("#{}", letters.text(letter));
        }
        let sum = if sum.is_empty() { "0" } else { &sum };
        match &self.condition {
            Condition::Equal(value) => format!("{sum} = {value}"),
            Condition::AtLeast(bound) => format!("{sum} ≥ {bound}"),
            Condition::Congruent { modulus, residues } => {
                let residues: Vec<_> = residues.iter().map(u32::to_string).collect();
                format!("{sum} ≡ {} (mod {modulus})", residues.join(" or "))
            }
        }
    }

    pub(super) fn weight(&self, letter: Symbol) -> i64 {
        let found = self.weights.binary_search_by_key(&letter, |term| term.0);
        found.map_or(0, |at| self.weights[at].1.into())
    }

    /// `sum` after one more letter; under a congruence, its residue.
    pub(super) fn add(&self, sum: i64, letter: Symbol) -> i64 {
        let sum = sum + self.weight(letter);
        match self.condition {
            Condition::Congruent { modulus, .. } => sum.rem_euclid(modulus.into()),
            _ => sum,
        }
    }
}
