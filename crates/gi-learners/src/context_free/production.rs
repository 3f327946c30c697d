//! Context-free rules in a form that is cheap to edit, compare and hash.

use std::ops::Range;

use gi_core::{Element, Grammar, Nonterminal, Result, Rule, Symbol};

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Production {
    pub lhs: Nonterminal,
    pub rhs: Vec<Element>,
}

impl Production {
    pub fn new(lhs: Nonterminal, rhs: impl IntoIterator<Item = Element>) -> Self {
        Self { lhs, rhs: rhs.into_iter().collect() }
    }

    pub fn of(rule: &Rule) -> Self {
        Self::new(rule.lhs, rule.elements())
    }

    pub fn rule(&self) -> Rule {
        Rule::context_free(self.lhs, self.rhs.iter().copied())
    }
}

pub(super) fn terminals(word: &[Symbol]) -> impl Iterator<Item = Element> {
    word.iter().copied().map(Element::Terminal)
}

/// The nonterminals among `elements`.
pub(super) fn children(elements: &[Element]) -> impl Iterator<Item = Nonterminal> {
    elements.iter().filter_map(|&element| match element {
        Element::Nonterminal(child) => Some(child),
        Element::Terminal(_) => None,
    })
}

/// The number of symbols on both sides of `rules`.
pub(super) fn size(rules: &[Production]) -> usize {
    rules.iter().map(|rule| 1 + rule.rhs.len()).sum()
}

/// The first nonterminal after the start and all that `rules` mention.
pub(super) fn unused(rules: &[Production]) -> Nonterminal {
    rules.iter().flat_map(|rule| children(&rule.rhs).chain([rule.lhs])).max().unwrap_or(0) + 1
}

pub(super) fn grammar(rules: &[Production]) -> Result<Grammar> {
    Grammar::new(rules.iter().map(Production::rule))
}

/// The grammar of the words that `start` derives by `rules`.
pub(super) fn grammar_from(start: Nonterminal, rules: &[Production]) -> Result<Grammar> {
    let swap = |old| match old {
        0 => start,
        _ if old == start => 0,
        _ => old,
    };
    Grammar::new(rules.iter().map(|rule| rule.rule().renumbered(swap)))
}

/// `grammar`, and the empty word if it is `wanted`. A new start keeps it out of the other words.
pub(super) fn with_empty_word(grammar: Grammar, wanted: bool) -> Result<Grammar> {
    if wanted { grammar.union(&Grammar::new([Rule::context_free(0, [])])?) } else { Ok(grammar) }
}

/// Every rule in Chomsky normal form over those symbols.
pub(super) fn normal_form_rules(
    left_sides: Range<Nonterminal>,
    children: Range<Nonterminal>,
    letters: impl IntoIterator<Item = Symbol>,
) -> impl Iterator<Item = Production> {
    let pairs = children.clone().flat_map(move |left| {
        children.clone().map(move |right| [left, right].map(Element::Nonterminal).to_vec())
    });
    let sides = letters.into_iter().map(|letter| vec![Element::Terminal(letter)]).chain(pairs);
    sides.flat_map(move |rhs| left_sides.clone().map(move |lhs| Production::new(lhs, rhs.clone())))
}
