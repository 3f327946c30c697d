//! What is said of a model that has just been learned.

use std::time::Duration;

use gi_core::{Budget, Hypothesis, Language, Model, Spelled, Stage, plural};
use gi_formats::model::{write_grammar, write_pattern};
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
    /// The hypothesis over the learner's letters, where there is no grammar to show it by.
    inner: Option<(&'static str, String)>,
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
        let inner = if grammar.is_ok() { None } else { inner(model, &budget) };
        Self { model, grammar, inner }
    }

    pub fn print(&self, console: &mut Console) -> Result<()> {
        console.field("class", self.model.class())?;
        let Some((kind, text)) = &self.inner else {
            return console
                .field("grammar", self.grammar.as_ref().unwrap_or_else(|summary| summary));
        };
        // The lines of a pattern start with their own labels.
        match self.model.hypothesis() {
            Hypothesis::Pattern(_) => console.line(text.trim_end())?,
            _ => console.field(kind, text)?,
        }
        match self.model.codec().steps() {
            [] => Ok(()),
            _ => console.field("behind", self.model.transforms().expression()),
        }
    }

    /// The report, added to the fields of `more`.
    pub fn to_json(&self, mut more: Value) -> Value {
        more["class"] = json!(self.model.class());
        more["hypothesis"] = json!(self.model.hypothesis().language().describe());
        more["states"] = json!(states(self.model));
        more["grammar"] = json!(self.grammar.as_ref().ok());
        if let Some((kind, text)) = &self.inner {
            more[kind] = json!(text);
        }
        more
    }
}

/// What the hypothesis is and its text, if it is a pattern or a short grammar that cannot be carried
/// back through the transforms.
fn inner(model: &Model, budget: &Budget) -> Option<(&'static str, String)> {
    let has_no_grammar = model.class().within.fan_out().is_none();
    match model.hypothesis() {
        Hypothesis::Pattern(pattern) => {
            let sets = pattern.sets().iter().flatten();
            let is_short = sets.map(|set| set.edge_count()).sum::<usize>() <= TRIED_SIZE;
            Some((
                "pattern",
                is_short.then(|| write_pattern(pattern, model.letters(), budget))?.ok()?,
            ))
        }
        Hypothesis::Grammar(grammar) if has_no_grammar && grammar.rules().len() <= SHOWN_RULES => {
            let grammar = Spelled { alphabet: model.letters().clone(), value: grammar.clone() };
            Some(("base", write_grammar(&grammar)))
        }
        Hypothesis::Counted(counted) if has_no_grammar => {
            let constraints =
                counted.constraints().iter().map(|one| one.show(model.letters()) + "\n");
            Some((
                "counts",
                format!("{}in the {}", constraints.collect::<String>(), counted.describe()),
            ))
        }
        _ => None,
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
