//! Angluin's pattern automata, for patterns with one variable.
//!
//! The length of a pattern, the number of its variable's occurrences and the place of the first
//! decide the variable's value in each word. A state of a word's automaton is a number of letters
//! and a number of occurrences. The automata of all words share their states, so their intersection
//! is searched without building any of them, and mostly dies within a few states.

use gi_core::{Effort, Result, Symbol, Term};
use num_integer::gcd;
use rustc_hash::FxHashSet;

/// What a state of the intersection takes while it is searched.
const STATE_BYTES: usize = 40;

/// What Angluin calls a feasible triple.
#[derive(Debug, Clone, Copy)]
pub(super) struct Triple {
    letters: usize,
    occurrences: usize,
    first: usize,
}

/// The pattern automata of two or more distinct words, the shortest first.
pub(super) struct Automata<'a> {
    words: &'a [&'a [Symbol]],
    /// The greatest common divisor of the differences in length.
    spread: usize,
    common_prefix: usize,
}

impl<'a> Automata<'a> {
    pub fn new(words: &'a [&'a [Symbol]]) -> Self {
        let shortest = words[0];
        let shared =
            |word: &&[Symbol]| word.iter().zip(shortest).take_while(|(a, b)| a == b).count();
        Self {
            words,
            spread: words.iter().map(|word| word.len() - shortest.len()).fold(0, gcd),
            common_prefix: words[1..].iter().map(shared).min().unwrap_or(0),
        }
    }

    /// The feasible triples for patterns of that length, those with more occurrences first.
    pub fn triples(
        &self,
        length: usize,
        effort: &mut Effort,
    ) -> Result<impl Iterator<Item = Triple> + use<>> {
        let (spread, prefix, slack) =
            (self.spread, self.common_prefix, self.words[0].len() - length);
        let mut counts: Vec<usize> = match gcd(spread, slack) {
            0 => (1..=length).collect(),
            whole => {
                effort.spend(whole.isqrt())?;
                let small = (1..=whole.isqrt()).filter(|&count| whole.is_multiple_of(count));
                small
                    .flat_map(|count| [count, whole / count])
                    .filter(|&one| one <= length)
                    .collect()
            }
        };
        effort.spend(counts.len())?;
        counts.sort_unstable();
        counts.dedup();
        Ok(counts.into_iter().rev().flat_map(move |occurrences| {
            let letters = length - occurrences;
            // Words of one length first differ inside the first occurrence.
            let earliest = if spread == 0 { prefix.saturating_sub(slack / occurrences) } else { 0 };
            (earliest..=prefix.min(letters)).map(move |first| Triple {
                letters,
                occurrences,
                first,
            })
        }))
    }

    /// A pattern that the automata of `triple` all accept.
    pub fn intersect(&self, triple: Triple, effort: &mut Effort) -> Result<Option<Vec<Term>>> {
        let Triple { letters, occurrences, first } = triple;
        let width = |word: &[Symbol]| (word.len() - letters) / occurrences;
        let place = |word: &[Symbol], (read, met): (usize, usize)| read + met * width(word);
        // The last term is known without a search, and mostly rules the triple out.
        let ends_in_letter = self.words.iter().all(|word| word.last() == self.words[0].last());
        effort.spend(self.words.len())?;
        if !ends_in_letter
            && !self.words.iter().all(|word| word.ends_with(&word[first..][..width(word)]))
        {
            return Ok(None);
        }
        let (mut path, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = vec![((first, 1), Term::Variable(0))];
        while let Some((state @ (read, met), term)) = pending.pop() {
            path.truncate(read + met - first - 1);
            path.push(term);
            if state == (letters, occurrences) {
                let start = self.words[0][..first].iter().map(|&letter| Term::Letter(letter));
                return Ok(Some(start.chain(path).collect()));
            }
            effort.spend(8 + self.words.len())?;
            effort.budget().check_memory("MB of pattern automata", STATE_BYTES * seen.len())?;
            if read < letters {
                let letter = self.words[0][place(self.words[0], state)];
                let is_shared = self.words.iter().all(|word| word[place(word, state)] == letter);
                if is_shared && seen.insert((read + 1, met)) {
                    pending.push(((read + 1, met), Term::Letter(letter)));
                }
            }
            let recurs = |word: &&[Symbol]| {
                word[place(word, state)..].starts_with(&word[first..][..width(word)])
            };
            if met < occurrences && self.words.iter().all(recurs) && seen.insert((read, met + 1)) {
                effort.spend(self.words.iter().map(|word| width(word) / 16).sum())?;
                pending.push(((read, met + 1), Term::Variable(0)));
            }
        }
        Ok(None)
    }

    /// A pattern of that length that covers the words.
    pub fn find(&self, length: usize, effort: &mut Effort) -> Result<Option<Vec<Term>>> {
        self.triples(length, effort)?
            .find_map(|one| self.intersect(one, effort).transpose())
            .transpose()
    }
}
