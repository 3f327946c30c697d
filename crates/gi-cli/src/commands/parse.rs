//! `gi parse`.

use clap::Args;
use gi_core::{
    Budget, Derivation, EMPTY_WORD, Grammar, Hypothesis, Model, Parser, Pattern, PatternMatcher,
    Spelled, Term,
};
use gi_formats::model::{Notation, Picture, draw_arcs, draw_derivation};
use serde_json::{Value, json};

use super::Answer;
use crate::arguments::{Limits, ModelArgument};
use crate::console::Console;
use crate::error::Result;

/// Deeper nodes are not indented further, and longer yields are cut short.
const SHOWN: usize = 40;

/// Show how a model derives a word: the most probable way, where there are probabilities
#[derive(Debug, Args)]
pub struct Parse {
    #[command(flatten)]
    model: ModelArgument,
    /// The word
    #[arg(allow_hyphen_values = true)]
    word: String,
    /// Draw the derivation, as dot or svg
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Picture>,
    /// Show which positions are read together, in place of the derivation
    #[arg(long)]
    arcs: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Parse {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        let (model, budget) = (self.model.read()?, self.limits.start(console));
        let word = if self.word == EMPTY_WORD { "" } else { &self.word };
        if let Some(why) = model.explain(&mut model.checker(&budget), word)? {
            match self.json {
                true => console.json(&json!({ "accepted": false, "explanation": why }))?,
                false => console.line(format_args!("reject\t{}\t{why}", self.word))?,
            }
            return Ok(Answer::No);
        }
        if let (Hypothesis::Pattern(pattern), None, false) =
            (model.hypothesis(), self.to, self.arcs)
        {
            return self
                .print_values(&model, pattern, word, &budget, console)
                .map(|()| Answer::Yes);
        }
        match if self.arcs { None } else { derive(&model, word, &budget)? } {
            Some((grammar, derivation)) => {
                self.print_derivation(&model, &grammar, &derivation, console)
            }
            None => self.print_reading(&model, word, &budget, console),
        }?;
        Ok(Answer::Yes)
    }

    fn print_derivation(
        &self,
        model: &Model,
        grammar: &Spelled<Grammar>,
        derivation: &Derivation,
        console: &mut Console,
    ) -> Result<()> {
        if let Some(picture) = self.to {
            return console.line(draw_derivation(grammar, derivation, picture).trim_end());
        }
        let Derivation { nodes, word } = derivation;
        let notation = Notation::new(grammar).rounded();
        let rules: Vec<_> =
            nodes.iter().map(|node| notation.rule(&grammar.value.rules()[node.rule])).collect();
        let weight = grammar.value.is_weighted().then(|| derivation.log2_weight(&grammar.value));
        if self.json {
            let steps = nodes.iter().zip(rules).map(|(node, rule)| {
                let spans: Value = node.spans.iter().map(|span| json!([span.start, span.end])).collect();
                json!({ "rule": rule, "depth": node.depth, "children": node.children, "spans": spans })
            });
            let steps: Value = steps.collect();
            return console.json(
                &json!({ "accepted": true, "derivation": steps, "log2_probability": weight }),
            );
        }
        // Only a branching node indents its children, so that a linear derivation reads as a list.
        let mut indents = vec![0; nodes.len()];
        let mut lines = Vec::new();
        for (at, (node, rule)) in nodes.iter().zip(rules).enumerate() {
            let indent = indents[at];
            let deeper = SHOWN.min(indent + if node.children.len() > 1 { 2 } else { 0 });
            node.children.iter().for_each(|&child| indents[child] = deeper);
            lines.push(format!("{:indent$}{rule}", ""));
        }
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0).min(2 * SHOWN);
        for (line, node) in lines.iter().zip(nodes) {
            let yields = node.spans.iter().map(|span| {
                let shown = &word[span.start..span.end.min(span.start + SHOWN)];
                let shown = match grammar.alphabet == *model.symbols() {
                    true => model.write(shown),
                    false => model.codec().write_letters(shown),
                };
                if span.len() > SHOWN { shown + "…" } else { shown }
            });
            console
                .line(format_args!("{line:width$}   {}", yields.collect::<Vec<_>>().join(", ")))?;
        }
        weight.map_or(Ok(()), |weight| console.line(format_args!("log2 probability {weight}")))
    }

    /// What each variable stands for, in the learner's letters.
    fn print_values(
        &self,
        model: &Model,
        pattern: &Pattern,
        word: &str,
        budget: &Budget,
        console: &mut Console,
    ) -> Result<()> {
        let mut codec = model.codec().clone();
        let letters = codec.encode(word, budget)?.to_vec();
        let spans = PatternMatcher::new(pattern.clone()).substitution(&letters, budget)?;
        let values = spans.into_iter().flatten().enumerate().map(|(variable, span)| {
            let value = match codec.steps() {
                [] => codec.lexer().write(&letters[span]),
                _ => codec.write_letters(&letters[span]),
            };
            (Term::Variable(variable).to_string(), value)
        });
        if self.json {
            return console
                .json(&json!({ "accepted": true, "variables": Value::from_iter(values) }));
        }
        if pattern.variables() == 0 {
            return console.line("the pattern is that word, and has no variable");
        }
        values
            .into_iter()
            .try_for_each(|(name, value)| console.line(format_args!("{name} = {value}")))
    }

    /// What the learner saw, which is all there is to show where the model has no grammar.
    fn print_reading(
        &self,
        model: &Model,
        word: &str,
        budget: &Budget,
        console: &mut Console,
    ) -> Result<()> {
        let (symbols, groups) = model.reading(word)?;
        if let Some(picture) = self.to {
            return console.line(draw_arcs(&symbols, &groups, picture).trim_end());
        }
        let mut codec = model.codec().clone();
        let letters = codec.encode(word, budget)?.to_vec();
        let steps = letters.iter().zip(groups).map(|(&letter, positions)| {
            (codec.write_letters(&[letter]), positions.iter().map(|at| at + 1).collect::<Vec<_>>())
        });
        if self.json {
            let steps: Value = steps
                .map(|(letter, positions)| json!({ "letter": letter, "positions": positions }))
                .collect();
            return console.json(&json!({ "accepted": true, "reading": steps }));
        }
        for (letter, positions) in steps {
            let positions: Vec<_> = positions.iter().map(ToString::to_string).collect();
            console.line(format_args!("{letter}\t{}", positions.join(" ")))?;
        }
        Ok(())
    }
}

fn derive(
    model: &Model,
    word: &str,
    budget: &Budget,
) -> Result<Option<(Spelled<Grammar>, Derivation)>> {
    let (grammar, word) = match (model.grammar(budget), model.hypothesis()) {
        // It cannot be carried back, but it derives what the learner sees.
        (Err(gi_core::Error::Unsupported(_)), Hypothesis::Grammar(base)) => (
            Spelled { alphabet: model.letters().clone(), value: base.clone() },
            model.codec().clone().encode(word, budget)?.to_vec(),
        ),
        (Err(gi_core::Error::Unsupported(_)), _) => return Ok(None),
        (grammar, _) => (grammar?, model.codec().lexer().clone().word(word)),
    };
    Ok(Parser::new(&grammar.value).parse(&word, budget)?.map(|derivation| (grammar, derivation)))
}
