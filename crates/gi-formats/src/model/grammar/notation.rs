//! Writing a grammar as text that reads back.

use gi_core::{EMPTY_WORD, Element, Grammar, Item, Rule, Spelled};
use rustc_hash::FxHashSet;

use super::layout;
use super::syntax::{is_bare, looks_like_nonterminal, looks_like_variable, quote};
use crate::model::rounded;

/// The significant digits of a probability that is written for people.
const DIGITS: usize = 6;

/// `grammar` as lines of text, with probabilities to six digits.
pub fn write_grammar(grammar: &Spelled<Grammar>) -> String {
    Notation::new(grammar).rounded().grammar()
}

/// How the rules of one grammar are written.
#[derive(Debug, Clone)]
pub struct Notation<'a> {
    grammar: &'a Grammar,
    names: Vec<String>,
    /// In quotes where they need them.
    terminals: Vec<String>,
    has_components: bool,
    is_rounded: bool,
}

impl<'a> Notation<'a> {
    /// The notation of `grammar`, with exact probabilities.
    pub fn new(Spelled { alphabet, value: grammar }: &'a Spelled<Grammar>) -> Self {
        let names = layout::names(grammar, |name| match name {
            // At the start of a file, these would be taken for JSON, DOT or a byte-order mark.
            _ if is_bare(name) && !name.contains(['{', '\u{feff}']) => name.to_owned(),
            _ => format!("N_{}", name.replace(|c: char| !c.is_alphanumeric(), "_")),
        });
        let taken: FxHashSet<&str> = names.iter().map(String::as_str).collect();
        let write = |text: &str| {
            let misleads =
                looks_like_nonterminal(text) || looks_like_variable(text) || taken.contains(text);
            if is_bare(text) && !misleads { text.to_owned() } else { quoted(text) }
        };
        let terminals = alphabet.texts().map(write).collect();
        Self { grammar, names, terminals, has_components: grammar.fan_out() > 1, is_rounded: false }
    }

    /// The same, with probabilities to six digits.
    pub fn rounded(self) -> Self {
        Self { is_rounded: true, ..self }
    }

    /// The whole grammar, with its arrows in one column.
    pub fn grammar(&self) -> String {
        if !self.has_components {
            return layout::context_free(self.grammar, &self.names, |rule| self.alternative(rule));
        }
        let mut rows = Vec::new();
        for (_, rules) in layout::definitions(self.grammar) {
            rows.extend(rules.iter().map(|rule| self.sides(rule)));
        }
        layout::aligned(&rows)
    }

    /// One of the grammar's rules.
    pub fn rule(&self, rule: &Rule) -> String {
        if !self.has_components {
            return format!("{} -> {}", self.names[rule.lhs as usize], self.alternative(rule));
        }
        let (left, right) = self.sides(rule);
        if right.is_empty() { left } else { format!("{left} {right}") }
    }

    fn alternative(&self, rule: &Rule) -> String {
        let text = |element| match element {
            Element::Terminal(symbol) => self.terminals[symbol as usize].clone(),
            Element::Nonterminal(child) => self.names[child as usize].clone(),
        };
        sequence(rule.elements().map(text)) + &self.probability(rule)
    }

    /// `A(a x1, b x2)` and `<- A(x1, x2)`.
    fn sides(&self, rule: &Rule) -> (String, String) {
        let (mut firsts, mut calls, mut next) = (Vec::new(), Vec::new(), 1);
        for &child in &rule.children {
            firsts.push(next);
            let numbers = next..next + self.grammar.fan_out_of(child);
            next = numbers.end;
            let variables: Vec<_> = numbers.map(|number| format!("x{number}")).collect();
            calls.push(format!("{}({})", self.names[child as usize], variables.join(", ")));
        }
        let text = |&item: &Item| match item {
            Item::Terminal(symbol) => self.terminals[symbol as usize].clone(),
            Item::Part(child, part) => format!("x{}", firsts[child as usize] + part as usize),
        };
        let components: Vec<_> =
            rule.components.iter().map(|items| sequence(items.iter().map(text))).collect();
        let left = format!("{}({})", self.names[rule.lhs as usize], components.join(", "));
        let arrow = if calls.is_empty() { "" } else { "<- " };
        let right = format!("{arrow}{}{}", calls.join(", "), self.probability(rule));
        (left, right.trim_start().to_owned())
    }

    fn probability(&self, rule: &Rule) -> String {
        let weight = rule.weight.min(1.0);
        match (self.grammar.is_weighted(), self.is_rounded) {
            (false, _) => String::new(),
            (true, false) => format!(" [{weight}]"),
            (true, true) => format!(" [{}]", rounded(weight, DIGITS)),
        }
    }
}

/// `text` as a terminal in quotes.
pub(super) fn quoted(text: &str) -> String {
    let quoted = quote(text, ['"', '\'']).filter(|_| !text.contains(char::is_control));
    quoted.unwrap_or_else(|| format!("${}", serde_json::Value::from(text)))
}

fn sequence(texts: impl Iterator<Item = String>) -> String {
    let texts: Vec<_> = texts.collect();
    if texts.is_empty() { EMPTY_WORD.to_owned() } else { texts.join(" ") }
}
