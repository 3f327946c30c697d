//! Patterns with several variables, or with bars.
//!
//! A word then has many pattern automata, one for each choice of values (Ko and Hua). A pattern is
//! grown term by term, together with all the ways in which it matches a start of each word: the
//! subset construction over those automata, explored depth first.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use gi_core::{Budget, Effort, Pairing, Pattern, Result, Symbol, Term};
use rustc_hash::FxHashSet;

use super::first_missed;

/// What may be in a pattern.
pub(super) struct Search<'a> {
    pub variables: usize,
    pub pairing: &'a Pairing,
}

/// The start of a pattern.
struct Node {
    variables: usize,
    /// For each word, its matches in one array: the end, then where each value starts and ends.
    matches: Vec<Vec<u32>>,
    /// The terms that are still to be tried next, from the last.
    untried: Vec<Term>,
}

impl Node {
    fn width(&self) -> usize {
        1 + 2 * self.variables
    }

    fn match_count(&self) -> usize {
        self.matches.iter().map(Vec::len).sum::<usize>() / self.width()
    }
}

impl Search<'_> {
    /// A pattern of at least that length that covers `words`, the shortest of which comes first.
    pub fn find(
        &self,
        words: &[&[Symbol]],
        length: usize,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Term>>> {
        let root = self.node(0, vec![vec![0]; words.len()], words[0]);
        let (mut held, mut nodes, mut terms) = (root.match_count(), vec![root], Vec::new());
        // Starts with the same matches have the same future, so only the first is followed.
        let (mut seen, hasher) = (FxHashSet::default(), BuildHasherDefault::<DefaultHasher>::new());
        while let Some(node) = nodes.last_mut() {
            let Some(term) = node.untried.pop() else {
                held -= node.match_count();
                nodes.pop();
                terms.pop();
                continue;
            };
            let after = length.saturating_sub(terms.len() + 1);
            let Some(matches) = self.extend(node, term, words, after, effort)? else { continue };
            let variables = node.variables + usize::from(term == Term::Variable(node.variables));
            let is_whole = |(word, own): (&&[Symbol], &Vec<u32>)| {
                own.iter().step_by(1 + 2 * variables).any(|&end| end as usize == word.len())
            };
            if after == 0 && words.iter().zip(&matches).all(is_whole) {
                terms.push(term);
                return Ok(Some(terms));
            }
            if seen.insert(hasher.hash_one((after, variables, &matches))) {
                let next = self.node(variables, matches, words[0]);
                held += next.match_count();
                effort.budget().check_edges("partial matches", held.max(seen.len()))?;
                nodes.push(next);
                terms.push(term);
            }
        }
        Ok(None)
    }

    /// Variables are tried before letters, and old ones before a new one. So of patterns that are
    /// equally long, one that repeats its variables is found first.
    fn node(&self, variables: usize, matches: Vec<Vec<u32>>, shortest: &[Symbol]) -> Node {
        let ends = matches[0].iter().step_by(1 + 2 * variables);
        let mut untried: Vec<_> =
            ends.filter_map(|&end| shortest.get(end as usize).copied().map(Term::Letter)).collect();
        untried.sort_unstable();
        untried.dedup();
        untried.extend((variables < self.variables).then_some(Term::Variable(variables)));
        untried.extend((0..variables).rev().filter(|_| !self.pairing.is_empty()).map(Term::Barred));
        untried.extend((0..variables).rev().map(Term::Variable));
        Node { variables, matches, untried }
    }

    /// The matches with one more `term`, which leave room for the terms `after` it; nothing if
    /// some word has none.
    fn extend(
        &self,
        node: &Node,
        term: Term,
        words: &[&[Symbol]],
        after: usize,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Vec<u32>>>> {
        let mut all = Vec::new();
        for (word, old) in words.iter().zip(&node.matches) {
            let (mut new, room) = (Vec::new(), word.len() - after);
            effort.spend(16 + old.len())?;
            for one in old.chunks(node.width()) {
                let (at, values) = (one[0] as usize, &one[1..]);
                let value = match &term {
                    Term::Letter(letter) => std::slice::from_ref(letter),
                    Term::Variable(variable) if *variable == node.variables => {
                        effort.spend((room - at) * (one.len() + 2))?;
                        effort.budget().check_edges("partial matches", new.len() / one.len())?;
                        for end in at as u32 + 1..=room as u32 {
                            new.push(end);
                            new.extend(values.iter().chain(&[at as u32, end]));
                        }
                        continue;
                    }
                    Term::Variable(variable) | Term::Barred(variable) => {
                        &word[values[2 * variable] as usize..values[2 * variable + 1] as usize]
                    }
                };
                let (end, is_barred) = (at + value.len(), matches!(term, Term::Barred(_)));
                if end <= room && self.pairing.starts_with(&word[at..], value, is_barred) {
                    new.push(end as u32);
                    new.extend(values);
                }
            }
            if new.is_empty() {
                return Ok(None);
            }
            all.push(new);
        }
        Ok(Some(all))
    }

    /// Replaces variables with each other, and with letters if `by_letters`, while `pattern` covers
    /// `words`. Among patterns of one length, no other way leads to a smaller language.
    pub fn specialise(
        &self,
        mut pattern: Pattern,
        by_letters: bool,
        words: &[&[Symbol]],
        budget: &Budget,
    ) -> Result<Pattern> {
        let mut letters = if by_letters { words[0].to_vec() } else { Vec::new() };
        letters.sort_unstable();
        letters.dedup();
        // A replacement that fails once also fails after others, so one pass is enough.
        for variable in (0..pattern.variables()).rev() {
            let barred = (0..variable).filter(|_| !self.pairing.is_empty()).map(Term::Barred);
            let constants = letters.iter().map(|&letter| Term::Letter(letter));
            for by in constants.chain((0..variable).map(Term::Variable)).chain(barred) {
                let narrower = self.replace(&pattern, variable, by)?;
                if first_missed(&narrower, words.iter().copied(), budget)?.is_none() {
                    pattern = narrower;
                    break;
                }
            }
        }
        Ok(pattern)
    }

    /// `pattern` with a letter or an earlier variable in the place of `variable`.
    fn replace(&self, pattern: &Pattern, variable: usize, by: Term) -> Result<Pattern> {
        let barred = match by {
            Term::Letter(letter) => Term::Letter(self.pairing.bar(letter)),
            Term::Variable(other) => Term::Barred(other),
            Term::Barred(other) => Term::Variable(other),
        };
        let terms = pattern.terms().iter().map(|&term| match term {
            Term::Variable(own) if own == variable => by,
            Term::Barred(own) if own == variable => barred,
            Term::Variable(own) if own > variable => Term::Variable(own - 1),
            Term::Barred(own) if own > variable => Term::Barred(own - 1),
            other => other,
        });
        Ok(Pattern::new(terms.collect())?.with_pairing(self.pairing.clone()))
    }
}
