//! Pivot grammars from the self-embedding in a sample (Gips).
//!
//! A pivot grammar has rules `A -> B p C`, `A -> B b`, `A -> b B` and `A -> b`, where a pivot p is
//! never a b. In each word the longest proper factor that is itself in the sample becomes the start
//! symbol, and a simple pivot grammar is built for these forms.
//!
//! The details are our own choice. The pivots are the letters, rarest first, that never begin or
//! end a word and never touch a pivot. Further factors are replaced too, where a pivot keeps them
//! apart. Forms are cut at their first pivot, and those that share a side share all their sides. A
//! word that the shorter ones account for adds nothing.
//!
//! The grammar derives the sample, and nothing more is promised: the sample must hold the short
//! words that the long ones embed, and a factor that is a word by chance makes the grammar too
//! general. Each word costs a parse, and each length with a new form a new grammar.

use std::collections::{BTreeMap, BTreeSet};

use gi_core::{
    Budget, Element, Family, Grammar, Hypothesis, Learner, Needs, Nonterminal, Numbering, Parser,
    Profile, Result, Rule, Sample, Symbol, register,
};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::production::{terminals, with_empty_word};

const START: Element = Element::Nonterminal(0);

/// Learns a grammar of nested expressions from positive words, by replacing the factors that are
/// words themselves. It is a heuristic, and needs the short words that the long ones embed.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pivot {}

fn pivots(words: &[&[Symbol]]) -> FxHashSet<Symbol> {
    let mut letters: BTreeMap<Symbol, (usize, FxHashSet<Option<Symbol>>)> = BTreeMap::new();
    for word in words {
        for (at, &letter) in word.iter().enumerate() {
            let (count, neighbours) = letters.entry(letter).or_default();
            *count += 1;
            neighbours
                .extend([at.checked_sub(1).map(|left| word[left]), word.get(at + 1).copied()]);
        }
    }
    let mut letters: Vec<_> = letters.into_iter().collect();
    letters.sort_by_key(|(_, (count, _))| *count);
    let mut pivots = FxHashSet::default();
    for (letter, (_, neighbours)) in letters {
        if neighbours
            .iter()
            .all(|one| one.is_some_and(|one| one != letter && !pivots.contains(&one)))
        {
            pivots.insert(letter);
        }
    }
    pivots
}

/// The forms that are cut at one pivot and are linked by the sides that they share.
struct Operation {
    pivot: Element,
    sides: [BTreeSet<Vec<Element>>; 2],
}

/// The words so far, with the start symbol for what they embed.
struct WorkingSet<'a> {
    words: FxHashSet<&'a [Symbol]>,
    lengths: BTreeSet<usize>,
    pivots: FxHashSet<Symbol>,
    operations: Vec<Operation>,
    without_pivot: Vec<Vec<Element>>,
}

impl WorkingSet<'_> {
    fn form(&self, word: &[Symbol], budget: &Budget) -> Result<Vec<Element>> {
        // The end of each replaced factor, by its start.
        let mut replaced: BTreeMap<usize, usize> = BTreeMap::new();
        let are_apart = |end: usize, start: usize| {
            word.get(end..start).is_some_and(|gap| gap.iter().any(|one| self.pivots.contains(one)))
        };
        for &length in self.lengths.range(..word.len()).rev() {
            for (start, factor) in word.windows(length).enumerate() {
                budget.check_every(start)?;
                let (before, after) =
                    (replaced.range(..start).next_back(), replaced.range(start..).next());
                if before.is_none_or(|(_, &end)| are_apart(end, start))
                    && after.is_none_or(|(&next, _)| are_apart(start + length, next))
                    && self.words.contains(factor)
                {
                    replaced.insert(start, start + length);
                }
            }
        }
        let (mut form, mut read) = (Vec::new(), 0);
        for (start, end) in replaced {
            form.extend(terminals(&word[read..start]).chain([START]));
            read = end;
        }
        form.extend(terminals(&word[read..]));
        Ok(form)
    }

    fn first_pivot(&self, form: &[Element]) -> Option<usize> {
        form.iter()
            .position(|one| matches!(one, Element::Terminal(one) if self.pivots.contains(one)))
    }

    fn add(&mut self, form: Vec<Element>) {
        let Some(at) = self.first_pivot(&form) else { return self.without_pivot.push(form) };
        let (pivot, own) = (form[at], [&form[..at], &form[at + 1..]]);
        let mut sides = own.map(|side| BTreeSet::from([side.to_vec()]));
        let is_linked = |old: &mut Operation| {
            old.pivot == pivot
                && old.sides.iter().zip(own).any(|(known, side)| known.contains(side))
        };
        for linked in self.operations.extract_if(.., is_linked) {
            sides.iter_mut().zip(linked.sides).for_each(|(all, more)| all.extend(more));
        }
        self.operations.push(Operation { pivot, sides });
    }

    /// The right side that takes one pivot or one outer letter off `form`.
    fn peel<'a>(&self, form: &'a [Element], names: &mut Numbering<&'a [Element]>) -> Vec<Element> {
        match (self.first_pivot(form), form) {
            (Some(at), _) => vec![name(&form[..at], names), form[at], name(&form[at + 1..], names)],
            (None, [START, .., last]) => vec![name(&form[..form.len() - 1], names), *last],
            (None, [first, _, ..]) => vec![*first, name(&form[1..], names)],
            _ => form.to_vec(),
        }
    }

    fn grammar(&self, budget: &Budget) -> Result<Grammar> {
        let (mut names, mut rules) = (Numbering::from_iter([&[START][..]]), Vec::new());
        for form in &self.without_pivot {
            rules.push(Rule::context_free(0, self.peel(form, &mut names)));
        }
        for Operation { pivot, sides: [lefts, rights] } in &self.operations {
            for (left, right) in
                lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)))
            {
                rules.push(Rule::context_free(
                    0,
                    [name(left, &mut names), *pivot, name(right, &mut names)],
                ));
                budget.check_edges("rules", rules.len())?;
            }
        }
        let mut lhs = 1;
        while let Some(&form) = names.get_index(lhs) {
            rules.push(Rule::context_free(lhs as Nonterminal, self.peel(form, &mut names)));
            lhs += 1;
            budget.check_size("nonterminals", lhs)?;
        }
        Grammar::new(rules)
    }
}

/// The nonterminal that derives just `form`.
fn name<'a>(form: &'a [Element], names: &mut Numbering<&'a [Element]>) -> Element {
    Element::Nonterminal(names.insert_full(form).0 as Nonterminal)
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
        let mut working = WorkingSet {
            words: words.iter().copied().collect(),
            lengths: words.iter().map(|word| word.len()).collect(),
            pivots: pivots(&words),
            operations: Vec::new(),
            without_pivot: Vec::new(),
        };
        let (mut parser, mut read) = (Parser::new(&working.grammar(budget)?), 0);
        for alike in words.chunk_by(|a, b| a.len() == b.len()) {
            budget.progress("words", read as u64, Some(words.len() as u64));
            let mut forms = Numbering::default();
            for word in alike {
                budget.check()?;
                if !parser.accepts(word, budget)? {
                    forms.insert(working.form(word, budget)?);
                }
            }
            if !forms.is_empty() {
                forms.into_iter().for_each(|form| working.add(form));
                parser = Parser::new(&working.grammar(budget)?);
            }
            read += alike.len();
        }
        let has_empty_word = sample.iter().any(|one| one.word.is_empty());
        with_empty_word(parser.grammar().clone(), has_empty_word).map(Hypothesis::Grammar)
    }
}

register!(Learner Pivot as "pivot" {
    summary: "Replaces the factors that are words themselves, and builds a pivot grammar",
    source: "Feldman, Gips, Horning and Reder 1969",
    example: "pivot",
});
