//! What is said of a model that has just been learned.

use std::time::Duration;

use gi_core::{Budget, Hypothesis, Model, plural};
use gi_formats::model::write_grammar;
use serde_json::{Value, json};

use crate::console::Console;
use crate::error::Result;

/// A grammar with more rules than this is only summed up.
const SHOWN_RULES: usize = 60;

/// No grammar is even tried for an automaton with more edges, or past that many nonterminals.
const TRIED_SIZE: usize = 1000;

pub struct Report<'a> {
    model: &'a Model,
    /// The grammar, or what stands in its place.
    grammar: Result<String, String>,
}

impl<'a> Report<'a> {
    pub fn new(model: &'a Model) -> Self {
        let described = model.hypothesis().language().describe();
        let export = "`gi export MODEL --to grammar` writes it out";
        let is_large = states(model).is_some_and(|states| states > TRIED_SIZE / 10)
            || matches!(model.hypothesis(), Hypothesis::Automaton(dfa) if dfa.edge_count() > TRIED_SIZE);
        let budget = Budget::default().with_states(TRIED_SIZE).with_time(Duration::from_secs(2));
        let grammar = match (!is_large).then(|| model.grammar(&budget)) {
            Some(Ok(grammar)) if grammar.value.rules().len() <= SHOWN_RULES => {
                Ok(write_grammar(&grammar))
            }
            Some(Ok(grammar)) => {
                let rules = plural(grammar.value.rules().len(), "rule");
                Err(format!(
                    "{rules} for {}; {export}",
                    plural(grammar.value.nonterminals().len(), "nonterminal")
                ))
            }
            Some(Err(error)) if !error.is_budget() => Err(format!("none; {error}")),
            _ => Err(format!("long, from the {described}; {export}")),
        };
        Self { model, grammar }
    }

    pub fn print(&self, console: &mut Console) -> Result<()> {
        console.field("class", self.model.class())?;
        console.field("grammar", self.grammar.as_ref().unwrap_or_else(|summary| summary))
    }

    /// The report, added to the fields of `more`.
    pub fn to_json(&self, mut more: Value) -> Value {
        more["class"] = json!(self.model.class());
        more["hypothesis"] = json!(self.model.hypothesis().language().describe());
        more["states"] = json!(states(self.model));
        more["grammar"] = json!(self.grammar.as_ref().ok());
        more
    }
}

fn states(model: &Model) -> Option<usize> {
    match model.hypothesis() {
        Hypothesis::Automaton(dfa) => Some(dfa.state_count()),
        Hypothesis::Nondeterministic(nfa) => Some(nfa.state_count()),
        Hypothesis::Stochastic(automaton) => Some(automaton.state_count()),
        _ => None,
    }
}
