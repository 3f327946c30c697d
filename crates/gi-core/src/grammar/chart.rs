//! The parser, which gives each word to the method that suits the grammar.
//!
//! A context-free grammar goes to [Earley's method](super::earley) first. Two kinds have a method
//! that is better on very ambiguous words, and Earley's gives way once it has spent what that one
//! would: [descent](super::descent) for a linear grammar, and [`Dense`] tables for a small one in
//! Chomsky normal form. Any other multiple context-free grammar is parsed by descent.

use std::sync::OnceLock;

use super::descent::Descent;
use super::earley::Earley;
use super::fences::Fences;
use super::tries::Tries;
use super::{Dense, Derivation, Forest, Grammar};
use crate::{Budget, Error, Example, Result, Symbol};

/// The steps for each symbol that Earley's method may take with a linear grammar.
const LINEAR_STEPS: usize = 64;

/// A grammar, prepared for many words.
#[derive(Debug, Clone)]
pub struct Parser {
    grammar: Grammar,
    weights: Vec<f64>,
    /// Only a context-free grammar has them.
    tries: Option<Tries>,
    is_linear: bool,
    fits_tables: bool,
    descent: OnceLock<Descent>,
    dense: OnceLock<Option<Dense>>,
}

impl Parser {
    /// Prepares `grammar`.
    pub fn new(grammar: &Grammar) -> Self {
        Self {
            grammar: grammar.clone(),
            weights: grammar.rules().iter().map(|rule| rule.weight).collect(),
            tries: (grammar.fan_out() == 1).then(|| Tries::new(grammar)),
            is_linear: grammar.rules().iter().all(|rule| rule.children.len() <= 1),
            fits_tables: Dense::fits(grammar),
            descent: OnceLock::new(),
            dense: OnceLock::new(),
        }
    }

    /// The grammar.
    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// Whether the grammar derives `word`.
    pub fn accepts(&self, word: &[Symbol], budget: &Budget) -> Result<bool> {
        let fences = Fences::default();
        if let Some(tries) = &self.tries {
            match Earley::new(tries, word, &fences, self.patience(word), budget).accepts() {
                Err(Error::TooLarge { .. }) if self.is_linear => {}
                answer => return answer,
            }
        }
        Ok(self.descend(word, &fences, budget)?.best(&self.grammar).is_some())
    }

    /// A derivation of `word`: the most probable one, where there are probabilities.
    pub fn parse(&self, word: &[Symbol], budget: &Budget) -> Result<Option<Derivation>> {
        match self.sparse_forest(Example::new(word, true), budget)? {
            Some(forest) => Ok(forest.best(&self.grammar)),
            None => super::viterbi::most_probable(&self.grammar, word, budget),
        }
    }

    /// Up to two derivations of `word`. There is a second only if the word is ambiguous.
    pub fn two_parses(&self, word: &[Symbol], budget: &Budget) -> Result<Vec<Derivation>> {
        Ok(self.forest(Example::new(word, true), budget)?.best_and_another(&self.grammar))
    }

    /// The base-2 logarithm of the summed weights of all derivations of `word`.
    pub fn log2_probability(&self, word: &[Symbol], budget: &Budget) -> Result<f64> {
        let example = Example::new(word, true);
        if let Some(forest) = self.sparse_forest(example, budget)? {
            return forest.log2_weight(&self.weights, budget);
        }
        let dense = self.dense.get_or_init(|| Dense::new(&self.grammar, &self.weights));
        match dense.as_ref().map(|dense| dense.log2_weight(example, budget)).transpose()? {
            Some(log) if log.is_finite() => Ok(log),
            _ => self.forest(example, budget)?.log2_weight(&self.weights, budget),
        }
    }

    /// The derivations of an example's word in which no node crosses one of its brackets.
    pub fn forest(&self, example: Example<'_>, budget: &Budget) -> Result<Forest> {
        self.forest_within(example, self.patience(example.word), budget)
    }

    /// The same, unless the derivations are so many that [`Dense`] tables would be quicker.
    pub fn sparse_forest(&self, example: Example<'_>, budget: &Budget) -> Result<Option<Forest>> {
        if !self.fits_tables || self.is_linear || example.word.is_empty() {
            return self.forest(example, budget).map(Some);
        }
        let steps = Dense::cost(&self.grammar, example.word.len());
        if steps == 0 {
            return Ok(None);
        }
        match self.forest_within(example, steps, budget) {
            Err(Error::TooLarge { .. }) => Ok(None),
            forest => forest.map(Some),
        }
    }

    fn forest_within(&self, example: Example<'_>, steps: usize, budget: &Budget) -> Result<Forest> {
        let fences = Fences::new(example);
        if let Some(tries) = &self.tries {
            match Earley::new(tries, example.word, &fences, steps, budget).forest() {
                Err(Error::TooLarge { .. }) if self.is_linear => {}
                forest => return forest,
            }
        }
        self.descend(example.word, &fences, budget)
    }

    /// The steps after which Earley's method gives way to descent.
    fn patience(&self, word: &[Symbol]) -> usize {
        if self.is_linear { LINEAR_STEPS * (word.len() + self.weights.len()) } else { usize::MAX }
    }

    fn descend(&self, word: &[Symbol], fences: &Fences, budget: &Budget) -> Result<Forest> {
        let descent = self.descent.get_or_init(|| Descent::new(&self.grammar));
        descent.forest(&self.grammar, word, fences, budget)
    }
}
