//! How the grammar of a model derives a word.

use gi_core::{Budget, Derivation, Error, Grammar, Hypothesis, Model, Node, Parser, Spelled};
use gi_formats::model::{Notation, Picture, draw_derivation};
use serde_json::{Value, json};

use super::View;
use crate::console::Console;
use crate::error::Result;

/// Deeper nodes are not indented further, and longer yields are cut short.
const SHOWN: usize = 40;

pub struct Derived<'a> {
    model: &'a Model,
    grammar: Spelled<Grammar>,
    derivation: Derivation,
    /// Whether the grammar is over the user's symbols, and not the learner's letters.
    is_carried_back: bool,
}

impl<'a> Derived<'a> {
    /// The derivation of an accepted `word`, unless the model has no grammar.
    pub fn new(model: &'a Model, word: &str, budget: &Budget) -> Result<Option<Self>> {
        let (grammar, word) = match (model.grammar(budget), model.hypothesis()) {
            // It cannot be carried back, but it derives what the learner sees.
            (Err(Error::Unsupported(_)), Hypothesis::Grammar(base)) => (
                Spelled { alphabet: model.letters().clone(), value: base.clone() },
                model.codec().clone().encode(word, budget)?.to_vec(),
            ),
            (Err(Error::Unsupported(_)), _) => return Ok(None),
            (grammar, _) => (grammar?, model.codec().lexer().clone().word(word)),
        };
        let is_carried_back = grammar.alphabet == *model.symbols();
        let derivation = Parser::new(&grammar.value).parse(&word, budget)?;
        Ok(derivation.map(|derivation| Self { model, grammar, derivation, is_carried_back }))
    }

    pub fn draw(&self, picture: Picture) -> String {
        draw_derivation(&self.grammar, &self.derivation, picture)
    }

    /// Each node with its rule as text.
    fn steps(&self) -> impl Iterator<Item = (&Node, String)> {
        let (notation, rules) =
            (Notation::new(&self.grammar).rounded(), self.grammar.value.rules());
        self.derivation.nodes.iter().map(move |node| (node, notation.rule(&rules[node.rule])))
    }

    fn log2_probability(&self) -> Option<f64> {
        let grammar = &self.grammar.value;
        grammar.is_weighted().then(|| self.derivation.log2_weight(grammar))
    }

    /// What each component of `node` yields.
    fn yields(&self, node: &Node) -> String {
        let texts = node.spans.iter().map(|span| {
            let shown = &self.derivation.word[span.start..span.end.min(span.start + SHOWN)];
            let text = match self.is_carried_back {
                true => self.model.write(shown),
                false => self.model.codec().write_letters(shown),
            };
            if span.len() > SHOWN { text + "…" } else { text }
        });
        texts.collect::<Vec<_>>().join(", ")
    }
}

impl View for Derived<'_> {
    fn print(&self, console: &mut Console) -> Result<()> {
        // Only a branching node indents its children, so that a linear derivation reads as a list.
        let (mut indents, mut lines) = (vec![0; self.derivation.nodes.len()], Vec::new());
        for (at, (node, rule)) in self.steps().enumerate() {
            let indent = indents[at];
            let deeper = SHOWN.min(indent + if node.children.len() > 1 { 2 } else { 0 });
            node.children.iter().for_each(|&child| indents[child] = deeper);
            lines.push(format!("{:indent$}{rule}", ""));
        }
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0).min(2 * SHOWN);
        for (line, node) in lines.iter().zip(&self.derivation.nodes) {
            console.line(format_args!("{line:width$}   {}", self.yields(node)))?;
        }
        let weight = self.log2_probability();
        weight.map_or(Ok(()), |weight| console.line(format_args!("log2 probability {weight}")))
    }

    fn to_json(&self) -> Value {
        let steps = self.steps().map(|(node, rule)| {
            let spans: Value =
                node.spans.iter().map(|span| json!([span.start, span.end])).collect();
            json!({ "rule": rule, "depth": node.depth, "children": node.children, "spans": spans })
        });
        let steps: Value = steps.collect();
        json!({ "accepted": true, "derivation": steps, "log2_probability": self.log2_probability() })
    }
}
