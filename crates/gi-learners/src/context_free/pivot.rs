//! Pivot grammars from the self-embedding in a sample (Gips).
//!
//! A pivot grammar has rules `A -> B p C`, `A -> B b`, `A -> b B` and `A -> b`, where a pivot p is
//! never a b. In each word the longest proper factor that is itself in the sample becomes the start
//! symbol, and a simple pivot grammar is built for these forms.
//!
//! The details are our own choice. The pivots are the letters, rarest first, that never begin or
//! end a word and never touch a pivot. Further factors are replaced too, where a pivot keeps them
//! apart. Forms are cut at their first pivot, and those that share a side share all their sides. A
//! word that the shorter ones account for adds nothing; beyond 10,000 rules, that is judged by a
//! grammar which may lack the last fifth of them.
//!
//! The grammar derives the sample, and nothing more is promised: the sample must hold the short
//! words that the long ones embed, and a factor that is a word by chance makes the grammar too
//! general. Each word costs a parse, and a lookup for each of its letters and each shorter length.

use std::collections::BTreeMap;

use gi_core::{
    Budget, DisjointSets, Effort, Element, Family, Grammar, Hypothesis, Learner, Needs,
    Nonterminal, Numbering, Parser, Profile, Result, Rule, Sample, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::embedded::{Embedded, START};
use crate::production::{check_grammar_size, with_empty_word};

/// The steps of parsing and of looking up factors, and more for each letter, unless time is limited.
const STEPS: usize = 2_000_000_000;
const STEPS_PER_LETTER: usize = 200;

/// Up to this size the parser is built anew for each length, and then whenever it grows by a quarter.
const SMALL: usize = 10_000;

/// Learns a grammar of nested expressions from positive words, by replacing the factors that are
/// words themselves. It is a heuristic, and needs the short words that the long ones embed.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pivot {}

/// A form that is cut at its first pivot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Operation {
    pivot: Element,
    sides: [Element; 2],
}

/// The rules for the forms so far.
struct Rules<'a> {
    embedded: &'a Embedded<'a>,
    budget: &'a Budget,
    /// The one right side of each nonterminal, which derives just one form. The start comes first.
    names: Numbering<Vec<Element>>,
    /// The right sides of the start symbol, with and without a pivot.
    operations: Numbering<Operation>,
    plain: Numbering<Vec<Element>>,
}

impl Rules<'_> {
    fn size(&self) -> usize {
        self.names.len() + self.operations.len() + self.plain.len()
    }

    fn name(&mut self, rhs: Vec<Element>) -> Result<Element> {
        let name = self.names.insert_full(rhs).0;
        self.budget.check_states(self.names.len())?;
        check_grammar_size(self.size(), 2 * self.size(), self.budget)?;
        Ok(Element::Nonterminal(name as Nonterminal))
    }

    /// The right side that takes one outer letter off a nonempty `form` without a pivot: the first
    /// as far as a start symbol, and then the last.
    fn peel(&mut self, form: &[Element]) -> Result<Vec<Element>> {
        let core = form.iter().position(|&element| element == START).unwrap_or(form.len() - 1);
        let mut rhs = vec![form[core]];
        for &last in &form[core + 1..] {
            rhs = vec![self.name(rhs)?, last];
        }
        for &first in form[..core].iter().rev() {
            rhs = vec![first, self.name(rhs)?];
        }
        Ok(rhs)
    }

    /// The right side that takes the first pivot out of `form`, or else an outer letter off it.
    fn cut(&mut self, form: &[Element]) -> Result<Vec<Element>> {
        let embedded = self.embedded;
        let mut pivots = form.iter().rev().filter(|element| embedded.is_pivot(element));
        let mut parts = form.rsplit(|element| embedded.is_pivot(element));
        let mut rhs = self.peel(parts.next().unwrap_or(form))?;
        while let Some((part, &pivot)) = parts.next().zip(pivots.next()) {
            let left = self.peel(part)?;
            rhs = vec![self.name(left)?, pivot, self.name(rhs)?];
        }
        Ok(rhs)
    }

    fn add(&mut self, form: &[Element]) -> Result<()> {
        let rhs = self.cut(form)?;
        match rhs[..] {
            [left, pivot, right] => {
                self.operations.insert(Operation { pivot, sides: [left, right] })
            }
            _ => self.plain.insert(rhs),
        };
        Ok(())
    }

    /// For each group of operations that shared sides link: its pivot, and its left and right sides.
    fn groups(&self) -> impl Iterator<Item = (Element, [Vec<Element>; 2])> {
        let mut operands = Numbering::default();
        let mut linked = DisjointSets::new(2 * self.operations.len());
        for &Operation { pivot, sides } in &self.operations {
            let [left, right] =
                [0, 1].map(|side| operands.insert_full((pivot, side, sides[side])).0);
            linked.unite(left as u32, right as u32);
        }
        let mut groups = BTreeMap::<_, (_, [Vec<_>; 2])>::new();
        for ((pivot, side, name), number) in operands.into_iter().zip(0..) {
            let group = groups.entry(linked.find(number)).or_insert((pivot, Default::default()));
            group.1[side].push(name);
        }
        groups.into_values()
    }

    fn grammar(&self) -> Result<Grammar> {
        let named = (0..).zip(&self.names).skip(1);
        let single = self.plain.iter().map(|rhs| (0, rhs)).chain(named);
        let mut rules: Vec<_> =
            single.map(|(lhs, rhs)| Rule::context_free(lhs, rhs.iter().copied())).collect();
        for (pivot, [lefts, rights]) in self.groups() {
            let count = rules.len() + lefts.len() * rights.len();
            check_grammar_size(count, 3 * count, self.budget)?;
            for left in lefts {
                rules.extend(
                    rights.iter().map(|&right| Rule::context_free(0, [left, pivot, right])),
                );
            }
        }
        Grammar::new(rules)
    }
}

impl Learner for Pivot {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Positive, "PIVOT", Family::ContextFree).heuristic())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        budget.check()?;
        let sample = sample.distinct();
        let words: Vec<_> =
            sample.iter().map(|one| one.word).filter(|word| !word.is_empty()).collect();
        let (embedded, names) = (&Embedded::new(&words), Numbering::from_iter([vec![START]]));
        let (operations, plain) = Default::default();
        let mut rules = Rules { embedded, budget, names, operations, plain };
        let steps = STEPS + STEPS_PER_LETTER * sample.total_length();
        let mut effort = Effort::new(budget, "steps to find embedded words", steps);
        let (mut parser, mut parsed, mut read) = (Parser::from(rules.grammar()?), rules.size(), 0);
        for alike in words.chunk_by(|a, b| a.len() == b.len()) {
            budget.progress("words", read as u64, Some(words.len() as u64));
            if rules.size() > parsed + if parsed < SMALL { 0 } else { parsed / 4 } {
                (parser, parsed) = (Parser::from(rules.grammar()?), rules.size());
            }
            for word in alike {
                budget.check()?;
                if !parser.accepts_within(word, &mut effort)? {
                    rules.add(&embedded.form(word, &mut effort)?)?;
                }
            }
            read += alike.len();
        }
        drop(parser);
        let has_empty_word = sample.iter().any(|one| one.word.is_empty());
        with_empty_word(rules.grammar()?, has_empty_word).map(Hypothesis::Grammar)
    }
}

register!(Learner Pivot as "pivot" {
    summary: "Replaces the factors that are words themselves, and builds a pivot grammar",
    source: "Feldman, Gips, Horning and Reder 1969",
    example: "pivot",
});
