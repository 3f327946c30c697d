//! Context-free rules in a form that is cheap to edit, compare and hash, for all learners of grammars.

use std::ops::Range;

use gi_core::{Budget, Element, Grammar, Nonterminal, Result, Rule, Symbol};

/// What a rule, and each sign on its right, take in all the copies on the way to a saved model.
const RULE_BYTES: usize = 700;
const SIGN_BYTES: usize = 50;
const GRAMMAR_MEGABYTES: usize = 1300;

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Production {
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

pub(crate) fn terminals(word: &[Symbol]) -> impl Iterator<Item = Element> {
    word.iter().copied().map(Element::Terminal)
}

/// The nonterminals among `elements`.
pub(crate) fn children(elements: &[Element]) -> impl Iterator<Item = Nonterminal> {
    elements.iter().filter_map(|&element| match element {
        Element::Nonterminal(child) => Some(child),
        Element::Terminal(_) => None,
    })
}

/// `element`, with its number given anew if it is a nonterminal.
#[inline]
pub(crate) fn renumbered(
    element: Element,
    new: impl FnOnce(Nonterminal) -> Nonterminal,
) -> Element {
    match element {
        Element::Nonterminal(old) => Element::Nonterminal(new(old)),
        terminal => terminal,
    }
}

/// `rhs` with `name` in the place of each nonempty `piece`, from the left; and how many there were.
pub(crate) fn abbreviated(
    rhs: &[Element],
    piece: &[Element],
    name: Nonterminal,
) -> (Vec<Element>, usize) {
    let (mut shorter, mut rest, mut count) = (Vec::with_capacity(rhs.len()), rhs, 0);
    while let Some((&first, after)) = rest.split_first() {
        let after_piece = rest.strip_prefix(piece);
        shorter.push(after_piece.map_or(first, |_| Element::Nonterminal(name)));
        count += usize::from(after_piece.is_some());
        rest = after_piece.unwrap_or(after);
    }
    (shorter, count)
}

/// Fails if that many `rules`, with that many `signs` on their right, are too large for a model.
#[inline]
pub(crate) fn check_grammar_size(rules: usize, signs: usize, budget: &Budget) -> Result<()> {
    let bytes = rules.saturating_mul(RULE_BYTES).saturating_add(signs.saturating_mul(SIGN_BYTES));
    budget.check_memory_of("MB for the grammar", bytes, GRAMMAR_MEGABYTES)
}

/// The number of symbols on both sides of `rules`.
pub(crate) fn size(rules: &[Production]) -> usize {
    rules.iter().map(|rule| 1 + rule.rhs.len()).sum()
}

/// The first nonterminal after the start and all that `rules` mention.
pub(crate) fn unused(rules: &[Production]) -> Nonterminal {
    rules.iter().flat_map(|rule| children(&rule.rhs).chain([rule.lhs])).max().unwrap_or(0) + 1
}

pub(crate) fn grammar(rules: &[Production]) -> Result<Grammar> {
    Grammar::new(rules.iter().map(Production::rule))
}

/// The grammar of the words that `start` derives by `rules`.
pub(crate) fn grammar_from(start: Nonterminal, rules: &[Production]) -> Result<Grammar> {
    let swap = |old| match old {
        0 => start,
        _ if old == start => 0,
        _ => old,
    };
    Grammar::new(rules.iter().map(|rule| rule.rule().renumbered(swap)))
}

/// `grammar`, and the empty word if it is `wanted`. A new start keeps it out of the other words.
pub(crate) fn with_empty_word(grammar: Grammar, wanted: bool) -> Result<Grammar> {
    if wanted { grammar.union(&Grammar::new([Rule::context_free(0, [])])?) } else { Ok(grammar) }
}

/// Every rule in Chomsky normal form over those symbols.
pub(crate) fn normal_form_rules(
    left_sides: Range<Nonterminal>,
    children: Range<Nonterminal>,
    letters: impl IntoIterator<Item = Symbol>,
) -> impl Iterator<Item = Production> {
    let pairs = children.clone().flat_map(move |left| {
        children.clone().map(move |right| [left, right].map(Element::Nonterminal).to_vec())
    });
    let sides = pairs.chain(letters.into_iter().map(|letter| vec![Element::Terminal(letter)]));
    sides.flat_map(move |rhs| left_sides.clone().map(move |lhs| Production::new(lhs, rhs.clone())))
}
