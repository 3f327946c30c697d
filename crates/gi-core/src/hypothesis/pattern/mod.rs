//! Angluin's patterns, with the three variants of Siromoney and others: substitutions of equal
//! length, barred variables, and variables that range over regular sets.

mod lengths;
mod matcher;
mod pairing;
mod words;

use rand::RngCore;
use serde::{Deserialize, Serialize};

pub use matcher::PatternMatcher;
pub use pairing::Pairing;

use super::{Hypothesis, Language, Recognizer};
use crate::{Budget, Dfa, Error, Family, Result, Symbol, plural};

/// One place in a [`Pattern`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Term {
    /// That letter.
    Letter(Symbol),
    /// The value of that variable.
    Variable(usize),
    /// The value of that variable, with each letter replaced by its partner in the [`Pairing`].
    Barred(usize),
}

impl Term {
    /// Its variable, barred or not.
    pub fn variable(self) -> Option<usize> {
        match self {
            Self::Letter(_) => None,
            Self::Variable(variable) | Self::Barred(variable) => Some(variable),
        }
    }
}

impl std::fmt::Display for Term {
    /// `x1` and `~x1` for variable 0. A letter has no text here, and is written `#0`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Letter(letter) => write!(f, "#{letter}"),
            Self::Variable(variable) => write!(f, "x{}", variable + 1),
            Self::Barred(variable) => write!(f, "~x{}", variable + 1),
        }
    }
}

/// The words that a string of letters and variables gives when each variable is replaced, wherever
/// it occurs, by one word that is not empty.
///
/// It is in canonical form: variables are numbered from 0 as they first occur, there without a bar.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Pattern {
    terms: Vec<Term>,
    equal_lengths: bool,
    pairing: Pairing,
    /// For each variable, the minimal automaton of its values unless it may have any.
    sets: Vec<Option<Dfa>>,
}

impl Pattern {
    /// The pattern of `terms`, which must be in canonical form.
    pub fn new(terms: Vec<Term>) -> Result<Self> {
        let mut variables = 0;
        for &term in &terms {
            if term == Term::Variable(variables) {
                variables += 1;
            } else if term.variable().is_some_and(|variable| variable >= variables) {
                let reason = "variables are numbered as they first occur, there without a bar";
                return Err(Error::malformed("pattern", reason));
            }
        }
        let sets = vec![None; variables];
        Ok(Self { terms, equal_lengths: false, pairing: Pairing::default(), sets })
    }

    /// The same, where all variables must have values of one length if `equal_lengths`.
    pub fn with_equal_lengths(self, equal_lengths: bool) -> Self {
        Self { equal_lengths, ..self }
    }

    /// The same, with bars read by `pairing`. A pattern without bars has no use for it.
    pub fn with_pairing(self, pairing: Pairing) -> Self {
        if self.has_bars() { Self { pairing, ..self } } else { self }
    }

    /// The same, where each variable that has a set takes its values from it.
    pub fn with_sets(self, sets: Vec<Option<Dfa>>) -> Result<Self> {
        if sets.len() != self.variables() {
            let [sets, variables] =
                [plural(sets.len(), "set"), plural(self.variables(), "variable")];
            return Err(Error::malformed("pattern", format!("it has {sets} for {variables}")));
        }
        let sets = sets.iter().map(|set| set.as_ref().map(Dfa::minimize)).collect();
        Ok(Self { sets, ..self })
    }

    /// Its letters and variables, in order.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The number of distinct variables.
    pub fn variables(&self) -> usize {
        self.sets.len()
    }

    /// Whether all variables have values of one length.
    pub fn has_equal_lengths(&self) -> bool {
        self.equal_lengths
    }

    /// Whether a variable occurs with a bar.
    pub fn has_bars(&self) -> bool {
        self.terms.iter().any(|term| matches!(term, Term::Barred(_)))
    }

    /// What a bar does.
    pub fn pairing(&self) -> &Pairing {
        &self.pairing
    }

    /// For each variable, the automaton of its values unless it may have any.
    pub fn sets(&self) -> &[Option<Dfa>] {
        &self.sets
    }

    /// Whether it is one of Angluin's, with none of the variants.
    pub fn is_ordinary(&self) -> bool {
        !self.equal_lengths && !self.has_bars() && self.sets.iter().all(Option::is_none)
    }

    /// The word in which each variable stands for its `value`.
    pub fn instance<'a>(&self, value: impl Fn(usize) -> &'a [Symbol]) -> Vec<Symbol> {
        let mut word = Vec::new();
        for &term in &self.terms {
            match term {
                Term::Letter(letter) => word.push(letter),
                Term::Variable(variable) => word.extend(value(variable)),
                Term::Barred(variable) => {
                    word.extend(value(variable).iter().map(|&letter| self.pairing.bar(letter)));
                }
            }
        }
        word
    }

    /// The same with each letter `a` called `new[a]`, all distinct.
    pub fn rename(&self, new: &[Symbol]) -> Result<Self> {
        let term = |&term: &Term| match term {
            Term::Letter(letter) => Term::Letter(new[letter as usize]),
            variable => variable,
        };
        let pairs = self.pairing.pairs().map(|pair| pair.map(|letter| new[letter as usize]));
        let sets = self.sets.iter().map(|set| set.as_ref().map(|dfa| dfa.rename(new)).transpose());
        Self::new(self.terms.iter().map(term).collect())?
            .with_equal_lengths(self.equal_lengths)
            .with_pairing(Pairing::new(pairs)?)
            .with_sets(sets.collect::<Result<_>>()?)
    }
}

impl Language for Pattern {
    fn describe(&self) -> String {
        let variables = plural(self.variables(), "variable");
        format!("pattern of length {} with {variables}", self.terms.len())
    }

    fn family(&self) -> Family {
        if self.is_ordinary() { Family::Pattern } else { Family::Other }
    }

    fn recognizer(&self) -> Recognizer {
        let mut matcher = PatternMatcher::new(self.clone());
        Box::new(move |word, budget| Ok(matcher.accepts(word, budget)?.into()))
    }

    fn last_letter(&self) -> Option<Symbol> {
        let letter =
            |term: &Term| if let Term::Letter(letter) = *term { Some(letter) } else { None };
        let in_sets = self.sets.iter().flatten().flat_map(Dfa::edges).map(|edge| edge.1);
        self.terms
            .iter()
            .filter_map(letter)
            .chain(self.pairing.pairs().flatten())
            .chain(in_sets)
            .max()
    }

    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        self.rename(new).map(Hypothesis::Pattern)
    }

    fn automaton(&self, _: usize, _: &Budget) -> Result<Option<Dfa>> {
        Ok(None)
    }

    fn is_open(&self) -> bool {
        self.sets.iter().any(Option::is_none)
    }

    fn words(
        &self,
        length: usize,
        letters: usize,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Symbol>>> {
        words::list(self, length, letters, limit, budget)
    }

    fn guess(
        &self,
        length: usize,
        letters: usize,
        random: &mut dyn RngCore,
    ) -> Option<Vec<Symbol>> {
        // Whatever fails here is met again, and reported, when the words are listed instead.
        words::draw(self, length, letters, random).ok().flatten()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    terms: Vec<Term>,
    equal_lengths: bool,
    pairs: Pairing,
    sets: Vec<Option<Dfa>>,
}

impl TryFrom<Stored> for Pattern {
    type Error = Error;

    fn try_from(Stored { terms, equal_lengths, pairs, sets }: Stored) -> Result<Self> {
        Self::new(terms)?.with_equal_lengths(equal_lengths).with_pairing(pairs).with_sets(sets)
    }
}

impl From<Pattern> for Stored {
    fn from(Pattern { terms, equal_lengths, pairing, sets }: Pattern) -> Self {
        Self { terms, equal_lengths, pairs: pairing, sets }
    }
}
