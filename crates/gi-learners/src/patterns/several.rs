//! Patterns with several variables, or with bars.
//!
//! A word then has many pattern automata, one for each choice of values (Ko and Hua). A pattern is
//! grown term by term, together with all the ways in which it matches a start of each word: the
//! subset construction over those automata, explored depth first.
//!
//! Two variables match a start of a word of length n in about n² ways. But the pattern ends in a
//! variable and then letters that all words end in, so one of the values must recur there. That
//! leaves about n of the ways.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use gi_core::{Effort, Pairing, Result, Symbol, Term};
use rustc_hash::FxHashSet;

/// Letters are compared this far, and words that end in more letters alike are not worth the test.
const COMPARED: usize = 32;
const LONGEST_TAIL: usize = 256;

/// What the hash of a start that was seen takes.
const SEEN_BYTES: usize = 20;

/// What may be in a pattern.
pub(super) struct Search<'a> {
    pub variables: usize,
    pub pairing: &'a Pairing,
}

/// A word that the pattern must cover.
struct Witness<'a> {
    word: &'a [Symbol],
    /// For each position: the longest value that ends there and could be the pattern's last too.
    longest_last: Vec<u32>,
}

impl Witness<'_> {
    fn could_be_last(&self, start: u32, end: u32) -> bool {
        end - start <= self.longest_last[end as usize]
    }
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

    fn bytes(&self) -> usize {
        let own =
            |matches: &Vec<u32>| size_of::<Vec<u32>>() + size_of::<u32>() * matches.capacity();
        size_of::<Self>() + self.matches.iter().map(own).sum::<usize>()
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
        let witnesses = self.witnesses(words, effort)?;
        let root = self.node(0, vec![vec![0]; words.len()], words[0]);
        let (mut held, mut nodes, mut terms) = (root.bytes(), vec![root], Vec::new());
        // Starts with the same matches have the same future, so only the first is followed.
        let (mut seen, hasher) = (FxHashSet::default(), BuildHasherDefault::<DefaultHasher>::new());
        while let Some(node) = nodes.last_mut() {
            let Some(term) = node.untried.pop() else {
                held -= node.bytes();
                nodes.pop();
                terms.pop();
                continue;
            };
            let after = length.saturating_sub(terms.len() + 1);
            let Some(matches) = self.extend(node, term, &witnesses, after, effort)? else {
                continue;
            };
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
                held += next.bytes();
                check_memory(held + SEEN_BYTES * seen.len(), effort)?;
                nodes.push(next);
                terms.push(term);
            }
        }
        Ok(None)
    }

    fn witnesses<'a>(
        &self,
        words: &[&'a [Symbol]],
        effort: &mut Effort,
    ) -> Result<Vec<Witness<'a>>> {
        let shared_end = |first: &[Symbol], second: &[Symbol], is_barred: bool| {
            let pairs = first.iter().rev().zip(second.iter().rev());
            pairs
                .take_while(|&(&a, &b)| a == if is_barred { self.pairing.bar(b) } else { b })
                .count()
        };
        let tail = words.iter().map(|word| shared_end(word, words[0], false)).min().unwrap_or(0);
        let bars = if self.pairing.is_empty() { &[false][..] } else { &[false, true] };
        let witness = |&word: &&'a [Symbol]| {
            effort.spend(word.len())?;
            let mut longest_last =
                vec![if tail > LONGEST_TAIL { u32::MAX } else { 0 }; word.len() + 1];
            for letters in (0..=tail).filter(|_| tail <= LONGEST_TAIL) {
                effort.spend(4 * word.len())?;
                let body = &word[..word.len() - letters];
                for (end, longest) in longest_last.iter_mut().enumerate() {
                    let before = &word[end.saturating_sub(COMPARED)..end];
                    for shared in bars.iter().map(|&is_barred| shared_end(body, before, is_barred))
                    {
                        *longest = if shared == COMPARED {
                            u32::MAX
                        } else {
                            (*longest).max(shared as u32)
                        };
                    }
                }
            }
            Ok(Witness { word, longest_last })
        };
        words.iter().map(witness).collect()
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
        witnesses: &[Witness],
        after: usize,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Vec<u32>>>> {
        let (mut all, mut held) = (Vec::new(), 0);
        for (witness @ Witness { word, .. }, old) in witnesses.iter().zip(&node.matches) {
            let (mut new, room) = (Vec::new(), word.len() - after);
            effort.spend(16 + old.len())?;
            for one in old.chunks(node.width()) {
                let (at, values) = (one[0] as usize, &one[1..]);
                let value = match &term {
                    Term::Letter(letter) => std::slice::from_ref(letter),
                    Term::Variable(variable) if *variable == node.variables => {
                        let (before, ends) = (new.len(), at as u32 + 1..=room as u32);
                        let most = (room - at) * (one.len() + 2);
                        check_memory(2 * size_of::<u32>() * (held + before + most), effort)?;
                        self.open_variable(witness, one, ends, &mut new);
                        effort.spend(room - at + 2 * (new.len() - before))?;
                        continue;
                    }
                    Term::Variable(variable) | Term::Barred(variable) => {
                        &word[values[2 * variable] as usize..values[2 * variable + 1] as usize]
                    }
                };
                let (end, is_barred) = (at + value.len(), matches!(term, Term::Barred(_)));
                if end <= room && self.pairing.starts_with(&word[at..], value, is_barred) {
                    effort.spend(value.len() / 4)?;
                    new.push(end as u32);
                    new.extend(values);
                }
            }
            if new.is_empty() {
                return Ok(None);
            }
            held += new.len();
            all.push(new);
        }
        Ok(Some(all))
    }

    /// Adds to `new` the match `one` with a value for a new variable, up to each of `ends`.
    fn open_variable(
        &self,
        witness: &Witness,
        one: &[u32],
        ends: std::ops::RangeInclusive<u32>,
        new: &mut Vec<u32>,
    ) {
        let (at, (values, _)) = (one[0], one[1..].as_chunks());
        let can_end = values.len() + 1 < self.variables
            || values.iter().any(|&[start, end]| witness.could_be_last(start, end));
        for end in ends.filter(|&end| can_end || witness.could_be_last(at, end)) {
            new.push(end);
            new.extend(one[1..].iter().chain(&[at, end]));
        }
    }
}

fn check_memory(bytes: usize, effort: &Effort) -> Result<()> {
    effort.budget().check_memory("MB of partial matches", bytes)
}
