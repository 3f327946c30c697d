//! The parser, which gives each word to the method that suits the grammar.
//!
//! | method | for |
//! | --- | --- |
//! | [`earley`] | any context-free grammar, first |
//! | [`descent`] | a multiple context-free grammar; a linear one on which Earley's method is slow |
//! | [`dense`], [`viterbi`] | a small grammar in Chomsky normal form, on a very ambiguous word |
//!
//! The first two give a [`Forest`]. Earley's method gives way to one of the others once it has
//! spent what that one would.

mod cky;
mod corpus;
mod dense;
mod descent;
mod earley;
mod fences;
mod forest;
mod links;
mod matrix;
mod meter;
mod outline;
mod per_position;
mod scaled;
mod tries;
mod viterbi;

use std::sync::OnceLock;

pub use corpus::{Corpus, Expected};
use dense::{Dense, Dimensions};
use descent::Descent;
use earley::Earley;
use fences::Fences;
use forest::Forest;
use links::Links;
use meter::{Meter, Patience};
use outline::Outlines;
use scaled::Scaled;
use tries::Tries;

use super::{Derivation, Grammar};
use crate::{Budget, Effort, Error, Example, Result, Symbol};

/// The steps for each symbol and each rule that Earley's method may take with a linear grammar.
const LINEAR_STEPS: usize = 128;

/// A grammar, prepared for many words.
///
/// A word that takes more than a billion steps or about a gigabyte is refused. A budget with a
/// time limit, or with more than two million states, allows more.
#[derive(Debug, Clone)]
pub struct Parser {
    grammar: Grammar,
    weights: Vec<f64>,
    is_linear: bool,
    /// Those of the dense tables, if the grammar can use them.
    dimensions: Option<Dimensions>,
    /// Only a context-free grammar has them.
    tries: OnceLock<Option<Tries>>,
    outlines: OnceLock<Outlines>,
    dense: OnceLock<Dense>,
}

/// How Earley's method ends: with the answer, or by giving way to another method.
enum Attempt<T> {
    Done(T),
    Descend,
    Tabulate(Dimensions),
}

impl From<Grammar> for Parser {
    fn from(grammar: Grammar) -> Self {
        let is_linear = grammar.rules().iter().all(|rule| rule.children.len() <= 1);
        Self {
            weights: grammar.rules().iter().map(|rule| rule.weight).collect(),
            is_linear,
            dimensions: Dimensions::of(&grammar).filter(|_| !is_linear),
            tries: OnceLock::new(),
            outlines: OnceLock::new(),
            dense: OnceLock::new(),
            grammar,
        }
    }
}

impl Parser {
    /// Prepares a copy of `grammar`.
    pub fn new(grammar: &Grammar) -> Self {
        Self::from(grammar.clone())
    }

    /// The grammar.
    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// The weight of each of its rules.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Whether the grammar derives `word`.
    pub fn accepts(&self, word: &[Symbol], budget: &Budget) -> Result<bool> {
        self.accepts_within(word, &mut meter::effort(word, budget))
    }

    /// The same, as a part of a search that has an `effort` of its own.
    pub fn accepts_within(&self, word: &[Symbol], effort: &mut Effort) -> Result<bool> {
        let fences = Fences::default();
        if let Some(tries) = self.tries() {
            let mut meter = Meter::new(effort, word, self.patience(word));
            match Earley::new(tries, word, &fences).accepts(&mut meter) {
                Err(Error::TooLarge { .. }) if self.is_linear => {}
                answer => return answer,
            }
        }
        let (descent, mut meter) =
            (self.descent(word, &fences), Meter::new(effort, word, Patience::ENDLESS));
        if self.is_linear {
            return descent.reaches_a_leaf(&mut meter);
        }
        Ok(descent.forest(&mut meter)?.has_derivation())
    }

    /// A derivation of `word`: the most probable one, where there are probabilities.
    pub fn parse(&self, word: &[Symbol], budget: &Budget) -> Result<Option<Derivation>> {
        self.parse_within(word, &mut meter::effort(word, budget))
    }

    /// The same, as a part of a search that has an `effort` of its own.
    pub fn parse_within(&self, word: &[Symbol], effort: &mut Effort) -> Result<Option<Derivation>> {
        let budget = effort.budget();
        let by_earley = |links: Links, meter: &mut Meter| match links.only_derivation(meter)? {
            Some(rules) => forest::derivation(&self.grammar, rules, budget),
            None => links.forest(meter)?.best(&self.grammar, budget),
        };
        let example = Example::new(word, true);
        match self.try_earley(example, self.rival(word), effort, by_earley)? {
            Attempt::Done(derivation) => Ok(derivation),
            Attempt::Descend => self.descend(example, effort)?.best(&self.grammar, budget),
            Attempt::Tabulate(_) => viterbi::most_probable(&self.grammar, word, effort),
        }
    }

    /// Up to two derivations of `word`. There is a second only if the word is ambiguous.
    pub fn two_parses(&self, word: &[Symbol], budget: &Budget) -> Result<Vec<Derivation>> {
        self.forest(Example::new(word, true), budget)?.best_and_another(&self.grammar, budget)
    }

    /// The base-2 logarithm of the summed weights of all derivations of `word`.
    pub fn log2_probability(&self, word: &[Symbol], budget: &Budget) -> Result<f64> {
        let (example, effort) = (Example::new(word, true), &mut meter::effort(word, budget));
        let by_earley = |links: Links, meter: &mut Meter| match links.only_derivation(meter)? {
            Some(rules) => {
                Ok(Scaled::product(rules.iter().map(|&rule| self.weights[rule as usize])).log2())
            }
            None => links.forest(meter)?.log2_weight(&self.weights, meter.effort),
        };
        let forest = match self.try_earley(example, self.rival(word), effort, by_earley)? {
            Attempt::Done(log) => return Ok(log),
            Attempt::Descend => self.descend(example, effort)?,
            Attempt::Tabulate(dimensions) => {
                effort.spend(meter::steps_for(dimensions.multiplications(word.len())))?;
                let tables = || Dense::new(&self.grammar, dimensions, &self.weights);
                let log = self.dense.get_or_init(tables).log2_weight(example, budget)?;
                if log.is_finite() || !self.accepts(word, budget)? {
                    return Ok(log);
                }
                self.forest(example, budget)?
            }
        };
        forest.log2_weight(&self.weights, effort)
    }

    /// The derivations of an example's word in which no node crosses one of its brackets.
    fn forest(&self, example: Example<'_>, budget: &Budget) -> Result<Forest> {
        Ok(self.forest_unless(example, None, budget)?.unwrap_or_else(Forest::empty))
    }

    /// The same, unless the `rival` tables would be quicker.
    fn forest_unless(
        &self,
        example: Example<'_>,
        rival: Option<Dimensions>,
        budget: &Budget,
    ) -> Result<Option<Forest>> {
        let effort = &mut meter::effort(example.word, budget);
        match self.try_earley(example, rival, effort, |links, meter| links.forest(meter))? {
            Attempt::Done(forest) => Ok(Some(forest)),
            Attempt::Descend => self.descend(example, effort).map(Some),
            Attempt::Tabulate(_) => Ok(None),
        }
    }

    /// What `read` makes of the links of Earley's method, unless that gives way to descent or to
    /// the `rival` tables.
    fn try_earley<T>(
        &self,
        example: Example<'_>,
        rival: Option<Dimensions>,
        effort: &mut Effort,
        read: impl FnOnce(Links, &mut Meter) -> Result<T>,
    ) -> Result<Attempt<T>> {
        let (word, fences) = (example.word, Fences::new(example));
        let patience = match rival {
            Some(dimensions) if dimensions.is_full => return Ok(Attempt::Tabulate(dimensions)),
            Some(dimensions) => Patience { steps: dimensions.steps(word.len()), per_symbol: 0 },
            None => self.patience(word),
        };
        let Some(tries) = self.tries() else { return Ok(Attempt::Descend) };
        let meter = &mut Meter::new(effort, word, patience);
        let found = Earley::new(tries, word, &fences).links(meter).and_then(|all| read(all, meter));
        match (found, rival) {
            (Err(Error::TooLarge { .. }), Some(dimensions)) => Ok(Attempt::Tabulate(dimensions)),
            (Err(Error::TooLarge { .. }), None) if self.is_linear => Ok(Attempt::Descend),
            (found, _) => found.map(Attempt::Done),
        }
    }

    fn descend(&self, example: Example<'_>, effort: &mut Effort) -> Result<Forest> {
        let meter = &mut Meter::new(effort, example.word, Patience::ENDLESS);
        self.descent(example.word, &Fences::new(example)).forest(meter)
    }

    /// The dense tables that could take `word`.
    fn rival(&self, word: &[Symbol]) -> Option<Dimensions> {
        self.dimensions.filter(|_| !word.is_empty())
    }

    /// When Earley's method gives way to descent.
    fn patience(&self, word: &[Symbol]) -> Patience {
        if !self.is_linear {
            return Patience::ENDLESS;
        }
        Patience { steps: word.len() + LINEAR_STEPS * self.weights.len(), per_symbol: LINEAR_STEPS }
    }

    fn tries(&self) -> Option<&Tries> {
        let is_context_free = || self.grammar.fan_out() == 1;
        self.tries.get_or_init(|| is_context_free().then(|| Tries::new(&self.grammar))).as_ref()
    }

    fn descent<'a>(&'a self, word: &'a [Symbol], fences: &'a Fences) -> Descent<'a> {
        let outlines = self.outlines.get_or_init(|| Outlines::new(&self.grammar));
        Descent { grammar: &self.grammar, outlines, word, fences }
    }
}
