//! The transformations of a draft that are worth measuring.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gi_core::{Element, Nonterminal};
use rustc_hash::FxHashMap;

use super::draft::Draft;

/// How many are proposed of each kind.
const PARTS: usize = 6;
const RULES: usize = 12;
const PAIRS: usize = 24;
const NESTINGS: usize = 8;

/// A sign is compared with this many others in each of its contexts.
const RIVALS: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(super) enum Change<'a> {
    Substitute(Nonterminal, &'a [Element]),
    Nest {
        outer: usize,
        at: usize,
        inner: usize,
    },
    /// A new nonterminal for the part, and for itself between the signs that are most often there.
    Recur(&'a [Element]),
    Join(Element, Element),
    /// Of the left side of the rule at this index.
    Inline(usize),
}

/// Where a run of signs occurs.
#[derive(Default)]
struct Occurrences {
    /// The signs that a nonterminal for it would save.
    saving: usize,
    /// The number of rules that have it, and the last of them.
    rules: usize,
    last_rule: Option<usize>,
}

impl Draft {
    pub fn changed(&self, change: Change<'_>) -> Self {
        match change {
            Change::Substitute(lhs, part) => self.substituted(lhs, part),
            Change::Nest { outer, at, inner } => self.nested(outer, at, inner),
            Change::Recur(part) => self.substituted(self.fresh(), part).wrapped(self.fresh()),
            Change::Join(one, other) => self.joined(one, other),
            Change::Inline(index) => self.inlined(&self.rules()[index]),
        }
    }

    pub fn changes(&self) -> Vec<Change<'_>> {
        let rules = self.rules();
        let mut shortest: Vec<_> =
            (0..rules.len()).filter(|&one| !rules[one].rhs.is_empty()).collect();
        shortest.sort_by_key(|&one| rules[one].rhs.len());
        shortest.truncate(RULES);
        let mut changes: Vec<_> = shortest
            .iter()
            .map(|&one| Change::Substitute(rules[one].lhs, &rules[one].rhs))
            .collect();
        let nestings = shortest.iter().flat_map(|&outer| {
            shortest.iter().filter(move |&&inner| inner != outer).flat_map(move |&inner| {
                let places = rules[outer].rhs.windows(rules[inner].rhs.len()).enumerate();
                places
                    .filter(move |(_, part)| *part == rules[inner].rhs)
                    .map(move |(at, _)| Change::Nest { outer, at, inner })
            })
        });
        changes.extend(nestings.take(NESTINGS));
        let mut largest: Vec<_> = self.groups().collect();
        largest.sort_by_key(|group| Reverse(group.len()));
        for part in self.frequent_parts() {
            let owners = largest.iter().take(3).map(|group| group[0].lhs).chain([self.fresh()]);
            changes.extend(owners.map(|lhs| Change::Substitute(lhs, part)));
            changes.push(Change::Recur(part));
        }
        changes
            .extend(self.similar_signs().into_iter().map(|[one, other]| Change::Join(one, other)));
        let mut index = 0;
        for group in self.groups() {
            changes.extend((group.len() == 1 && index > 0).then_some(Change::Inline(index)));
            index += group.len();
        }
        changes
    }

    /// Short runs of signs: those that would save the most signs, and those in the most rules.
    fn frequent_parts(&self) -> Vec<&[Element]> {
        let mut parts = FxHashMap::<&[Element], Occurrences>::default();
        for (index, rule) in self.rules().iter().enumerate() {
            for part in (2..=4).flat_map(|length| rule.rhs.windows(length)) {
                let found = parts.entry(part).or_default();
                found.saving += part.len() - 1;
                found.rules += usize::from(found.last_rule.replace(index) != Some(index));
            }
        }
        parts.retain(|part, found| found.saving >= part.len());
        let mut chosen = greatest(parts.iter().map(|(&part, found)| (part, found.saving)), PARTS);
        let others = parts.iter().filter(|(part, _)| !chosen.contains(part));
        chosen.extend(greatest(others.map(|(&part, found)| (part, found.rules)), PARTS));
        chosen
    }

    /// With `lhs -> x lhs y` substituted, for the signs that most often stand round `lhs`.
    fn wrapped(self, lhs: Nonterminal) -> Self {
        let mut counts = FxHashMap::<&[Element], usize>::default();
        let triples = self.rules().iter().flat_map(|rule| rule.rhs.windows(3));
        for triple in triples.filter(|triple| triple[1] == Element::Nonterminal(lhs)) {
            *counts.entry(triple).or_default() += 1;
        }
        match greatest(counts.into_iter(), 1).pop() {
            Some(triple) => self.substituted(lhs, triple),
            None => self,
        }
    }

    /// The pairs of signs that share the most contexts, then other pairs of nonterminals.
    fn similar_signs(&self) -> Vec<[Element; 2]> {
        let mut contexts = BTreeMap::<_, Vec<Element>>::new();
        for rule in self.rules() {
            for (at, &sign) in rule.rhs.iter().enumerate() {
                let around =
                    (at.checked_sub(1).map(|before| rule.rhs[before]), rule.rhs.get(at + 1));
                let signs = contexts.entry(around).or_default();
                signs.extend((signs.len() < RIVALS && !signs.contains(&sign)).then_some(sign));
            }
        }
        let nonterminals =
            self.groups().take(RIVALS).map(|group| Element::Nonterminal(group[0].lhs));
        let mut shared = FxHashMap::<[Element; 2], usize>::default();
        let lists = contexts.into_values().map(|signs| (signs, 1));
        for (signs, worth) in lists.chain([(nonterminals.collect(), 2)]) {
            for (at, &one) in signs.iter().enumerate() {
                for &other in &signs[..at] {
                    *shared.entry([one.min(other), one.max(other)]).or_default() += worth;
                }
            }
        }
        greatest(shared.into_iter(), PAIRS)
    }
}

/// The `wanted` keys with the greatest values; the least keys among equals.
fn greatest<K: Ord>(entries: impl Iterator<Item = (K, usize)>, wanted: usize) -> Vec<K> {
    let mut entries: Vec<_> = entries.map(|(key, value)| (Reverse(value), key)).collect();
    entries.sort_unstable();
    entries.into_iter().take(wanted).map(|(_, key)| key).collect()
}
