//! The complement of a hypothesis, kept as such: the letters that it ranges over are never listed.

use serde::{Deserialize, Serialize};

use super::{Hypothesis, Language, Recognizer, Run};
use crate::{Budget, Dfa, Family, Result, Symbol};

/// All words that a hypothesis rejects.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Complement(Box<Hypothesis>);

impl Hypothesis {
    /// All words that this hypothesis rejects.
    pub fn complement(self) -> Self {
        Self::Complement(Complement(Box::new(self)))
    }
}

impl Language for Complement {
    fn describe(&self) -> String {
        format!("complement of the {}", self.0.language().describe())
    }

    fn family(&self) -> Family {
        if self.0.language().family() == Family::Regular { Family::Regular } else { Family::Other }
    }

    fn recognizer(&self) -> Recognizer {
        let mut inner = self.0.language().recognizer();
        Box::new(move |word, budget| Ok((inner(word, budget)? != Run::Accepted).into()))
    }

    fn last_letter(&self) -> Option<Symbol> {
        self.0.language().last_letter()
    }

    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        Ok(self.0.language().renamed(new)?.complement())
    }

    fn automaton(&self, letters: usize, budget: &Budget) -> Result<Option<Dfa>> {
        let inner = self.0.language().automaton(letters, budget)?;
        inner.map(|dfa| dfa.complement(letters, budget)).transpose()
    }

    fn is_open(&self) -> bool {
        true
    }
}
