//! A grammar under transformation, which carries how often the sample uses each rule.
//!
//! The counts are those of one derivation of each word. Every transformation keeps them so, which
//! gives a bound on the likelihood without parsing the sample again.

use gi_core::{Element, Example, Grammar, Nonterminal, Numbering, Result, Rule};

use super::measure::{Shape, entropy};
use crate::production::{abbreviated, renumbered, terminals};

/// A rule and the number of its uses.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Counted {
    pub lhs: Nonterminal,
    pub rhs: Vec<Element>,
    pub count: f64,
}

/// Distinct rules, by left side and then shortest first.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Draft(Vec<Counted>);

impl Draft {
    /// With equal rules made one, and without `A -> A`.
    pub fn new(mut rules: Vec<Counted>) -> Self {
        rules.retain(|rule| rule.count > 0.0 && rule.rhs != [Element::Nonterminal(rule.lhs)]);
        rules.sort_unstable_by(|a, b| {
            (a.lhs, a.rhs.len(), &a.rhs).cmp(&(b.lhs, b.rhs.len(), &b.rhs))
        });
        rules.dedup_by(|repeat, first| {
            let same = (repeat.lhs, &repeat.rhs) == (first.lhs, &first.rhs);
            first.count += if same { repeat.count } else { 0.0 };
            same
        });
        Self(rules)
    }

    /// A rule for each word. The empty word is kept apart, or it would enter every recursion.
    pub fn canonical(examples: &[Example<'_>]) -> Self {
        let inner = Nonterminal::from(examples.iter().any(|example| example.word.is_empty()));
        let mut rules = Vec::new();
        for example in examples {
            let lhs = if example.word.is_empty() { 0 } else { inner };
            let rule = Counted::of_word(lhs, example);
            rules.push(Counted { lhs: 0, rhs: vec![Element::Nonterminal(lhs)], count: rule.count });
            rules.push(rule);
        }
        Self::new(rules)
    }

    pub fn rules(&self) -> &[Counted] {
        &self.0
    }

    /// The rules of each nonterminal.
    pub fn groups(&self) -> impl Iterator<Item = &[Counted]> + Clone {
        self.0.chunk_by(|a, b| a.lhs == b.lhs)
    }

    /// A nonterminal that is not in use.
    pub fn fresh(&self) -> Nonterminal {
        self.0.last().map_or(1, |rule| rule.lhs + 1)
    }

    pub fn shape(&self) -> Shape {
        let length = self.0.iter().map(|rule| rule.rhs.len()).sum();
        Shape { nonterminals: self.groups().count(), rules: self.0.len(), length }
    }

    /// The bits of the choices in the sample's derivations.
    pub fn derivation_bits(&self) -> f64 {
        self.groups().map(|rules| entropy(rules.iter().map(|rule| rule.count))).sum()
    }

    /// The grammar, with the counts as its weights.
    pub fn grammar(&self) -> Result<Grammar> {
        let numbers: Numbering<_> = self.0.iter().map(|rule| rule.lhs).collect();
        let number = |old| numbers.get_index_of(&old).unwrap_or(numbers.len()) as Nonterminal;
        Grammar::weighted(self.0.iter().map(|one| one.rule().renumbered(number)))
    }

    /// Substitution: with `lhs -> part`, and `lhs` for each `part` in the other rules.
    pub fn substituted(&self, lhs: Nonterminal, part: &[Element]) -> Self {
        let (mut rules, mut count) = (Vec::with_capacity(self.0.len() + 1), 0.0);
        for rule in &self.0 {
            let (rhs, times) = abbreviated(&rule.rhs, part, lhs);
            count += times as f64 * rule.count;
            rules.push(Counted { rhs, ..*rule });
        }
        rules.push(Counted { lhs, rhs: part.to_vec(), count });
        Self::new(rules)
    }

    /// Substitution in one place: rule `inner` is used in rule `outer`, at position `at`.
    pub fn nested(&self, outer: usize, at: usize, inner: usize) -> Self {
        let mut rules = self.0.clone();
        let Counted { lhs, rhs, .. } = &self.0[inner];
        rules[outer].rhs.splice(at..at + rhs.len(), [Element::Nonterminal(*lhs)]);
        rules[inner].count += self.0[outer].count;
        Self::new(rules)
    }

    /// Disjunction: with one nonterminal for two signs.
    pub fn joined(&self, one: Element, other: Element) -> Self {
        match (one.min(other), one.max(other)) {
            (Element::Nonterminal(kept), Element::Nonterminal(lost)) => {
                let new = |old| if old == lost { kept } else { old };
                let rule = |rule: &Counted| Counted {
                    lhs: new(rule.lhs),
                    rhs: rule.rhs.iter().map(|&sign| renumbered(sign, new)).collect(),
                    ..*rule
                };
                Self::new(self.0.iter().map(rule).collect())
            }
            (symbol, Element::Nonterminal(lhs)) => self.substituted(lhs, &[symbol]),
            _ => self.substituted(self.fresh(), &[one]).substituted(self.fresh(), &[other]),
        }
    }

    /// With the left side of `only`, which has no other rule, written out wherever it is used.
    pub fn inlined<'a>(&'a self, only: &'a Counted) -> Self {
        let expand = |sign| match sign {
            &Element::Nonterminal(lhs) if lhs == only.lhs => &only.rhs[..],
            _ => std::slice::from_ref(sign),
        };
        let others = self.0.iter().filter(|rule| rule.lhs != only.lhs);
        let inline = |rule: &'a Counted| Counted {
            rhs: rule.rhs.iter().flat_map(expand).copied().collect(),
            ..*rule
        };
        Self::new(others.map(inline).collect())
    }
}

impl Counted {
    pub fn of_word(lhs: Nonterminal, example: &Example<'_>) -> Self {
        Self { lhs, rhs: terminals(example.word).collect(), count: example.count as f64 }
    }

    /// The rule, with the count as its weight.
    pub fn rule(&self) -> Rule {
        Rule::context_free(self.lhs, self.rhs.iter().copied()).weighing(self.count)
    }
}
