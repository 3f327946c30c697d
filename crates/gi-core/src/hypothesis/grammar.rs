//! Grammars as hypotheses.

use super::{Hypothesis, Language, Recognizer};
use crate::{Budget, Dfa, Family, Grammar, Parser, Result, Rule, Symbol, plural};

impl Language for Grammar {
    fn describe(&self) -> String {
        let kind = if self.is_weighted() { "stochastic grammar" } else { "grammar" };
        format!("{kind} with {}", plural(self.rules().len(), "rule"))
    }

    fn family(&self) -> Family {
        Grammar::family(self)
    }

    fn recognizer(&self) -> Recognizer {
        let parser = Parser::new(self);
        Box::new(move |word, budget| Ok(parser.accepts(word, budget)?.into()))
    }

    fn last_letter(&self) -> Option<Symbol> {
        self.rules().iter().flat_map(Rule::terminals).max()
    }

    fn renamed(&self, new: &[Symbol]) -> Result<Hypothesis> {
        // Names come from a grammar that the user gave, and so does the order of the rules.
        let renamed = self.rename(new);
        Ok(Hypothesis::Grammar(if self.is_named() { renamed } else { renamed.canonical()? }))
    }

    fn automaton(&self, _: usize, budget: &Budget) -> Result<Option<Dfa>> {
        self.clone().trimmed()?.to_minimal_automaton(budget)
    }

    fn grammar(&self, _: usize, _: &Budget) -> Result<Option<Grammar>> {
        Ok(Some(self.clone()))
    }

    fn is_weighted(&self) -> bool {
        Grammar::is_weighted(self)
    }
}
