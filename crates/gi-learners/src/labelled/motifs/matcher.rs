//! Matches a motif in 512 words at once, with one bit for each word. Long words are matched one by one.

use std::ops::Range;

use super::long_word::{LongWord, marked};
use super::motif::{ANY, Count, END, LARGEST_MODULUS, Motif};
use crate::labelled::training::Training;

const LANES: usize = 8;

/// A batch takes the time and space of 512 words, however few it has. So longer words stay out.
const LONGEST_IN_A_BATCH: usize = 4096;

/// One bit for each word of a batch.
type Bits = [u64; LANES];

const NONE: Bits = [0; LANES];
const ALL: Bits = [u64::MAX; LANES];

/// One bit for each word, in the matcher's order.
pub(super) type WordSet = Vec<u64>;

#[inline(always)]
fn lanes(of: impl Fn(usize) -> u64) -> Bits {
    let mut bits = NONE;
    for (lane, value) in bits.iter_mut().enumerate() {
        *value = of(lane);
    }
    bits
}

pub(super) struct Matcher {
    /// The negative words and the positive ones.
    pub labelled: [WordSet; 2],
    /// The positions of each batch. Words of like length share one.
    batches: Vec<Range<usize>>,
    /// For each letter and position, the words that have it there.
    columns: Vec<Vec<Bits>>,
    /// The letters off the tier that was last used, and their column.
    skipped: (u128, Vec<Bits>),
    /// Where the items so far end.
    ends: Vec<Bits>,
    /// These come after the batches in a set of words.
    long_words: Vec<LongWord>,
    /// The operations on batches since this was last taken.
    pub steps: usize,
}

impl Matcher {
    pub fn new(training: &Training) -> Self {
        let (mut words, long): (Vec<_>, Vec<_>) =
            training.words.iter().partition(|word| word.letters.len() <= LONGEST_IN_A_BATCH);
        words.sort_by_key(|word| std::cmp::Reverse(word.letters.len()));
        let (mut batches, mut positions) = (Vec::new(), 0);
        for batch in words.chunks(64 * LANES) {
            let start = positions;
            positions += batch[0].letters.len() + 2;
            batches.push(start..positions);
        }
        let is_used = |letter: u8| usize::from(letter) < training.letters || letter >= ANY;
        let column = |letter| vec![NONE; if is_used(letter) { positions } else { 0 }];
        let mut columns: Vec<_> = (0..=END).map(column).collect();
        for (index, word) in words.iter().enumerate() {
            let (start, lane) = (batches[index / 64 / LANES].start, index / 64 % LANES);
            for (at, letter) in marked(&word.letters) {
                columns[usize::from(letter)][start + at][lane] |= 1 << (index % 64);
            }
        }
        let first_long = batches.len() * LANES * 64;
        let mut labelled = [(); 2].map(|()| vec![0; (first_long + long.len()).div_ceil(64)]);
        for (index, word) in (0..).zip(&words).chain((first_long..).zip(&long)) {
            labelled[usize::from(word.positive)][index / 64] |= 1 << (index % 64);
        }
        Self {
            labelled,
            batches,
            columns,
            skipped: (0, vec![NONE; positions]),
            ends: vec![NONE; positions],
            long_words: long.iter().map(|word| LongWord::new(&word.letters)).collect(),
            steps: 0,
        }
    }

    /// A position has one letter, so the column of a set changes by those of the letters that differ.
    #[inline(always)]
    fn skip(&mut self, letters: u128) {
        let mut differing = std::mem::replace(&mut self.skipped.0, letters) ^ letters;
        while differing != 0 {
            let column = &self.columns[differing.trailing_zeros() as usize];
            for (skipped, has) in self.skipped.1.iter_mut().zip(column) {
                *skipped = lanes(|lane| skipped[lane] ^ has[lane]);
            }
            differing &= differing - 1;
            self.steps += column.len();
        }
    }

    /// Makes `found` the words that have `motif`, and perhaps some bits that stand for no word.
    #[inline(always)]
    pub fn find(&mut self, motif: &Motif, found: &mut WordSet) {
        if motif.skipped != 0 {
            self.skip(motif.skipped);
        }
        found.clear();
        for batch in &self.batches {
            let column = |letter: u8| &self.columns[usize::from(letter)][batch.clone()];
            let ends = &mut self.ends[batch.clone()];
            ends.copy_from_slice(column(motif.items[0].letter));
            for item in &motif.items[1..] {
                let mut ready = NONE;
                let skipped = &self.skipped.1[batch.clone()];
                for ((end, has), skipped) in ends.iter_mut().zip(column(item.letter)).zip(skipped) {
                    let waits = match (item.after_gap, motif.skipped) {
                        (true, _) => ALL,
                        (false, 0) => NONE,
                        (false, _) => *skipped,
                    };
                    let next = lanes(|lane| end[lane] | ready[lane] & waits[lane]);
                    *end = lanes(|lane| ready[lane] & has[lane]);
                    ready = next;
                }
            }
            let (counted, counters) = count(ends, motif.count);
            found.extend(counted);
            self.steps += ends.len() * (motif.items.len() + counters);
        }
        for words in self.long_words.chunks(64) {
            let mut bits = 0;
            for (index, word) in words.iter().enumerate() {
                bits |= u64::from(word.has(motif, &mut self.steps)) << index;
            }
            found.push(bits);
        }
    }
}

/// The words with the wanted number of `ends`, and how many counters that took.
#[inline(always)]
fn count(ends: &[Bits], count: Count) -> (Bits, usize) {
    if count == Count::ONCE {
        let mut any = NONE;
        for end in ends {
            any = lanes(|lane| any[lane] | end[lane]);
        }
        return (any, 1);
    }
    // The words with each count; for a threshold, with that count or more.
    let mut having = [NONE; LARGEST_MODULUS as usize];
    having[0] = ALL;
    let (last, wanted) = match count {
        Count::AtLeast(threshold) => (usize::from(threshold), threshold),
        Count::Exactly(wanted) => (usize::from(wanted), wanted),
        Count::Congruent { residue, modulus } => (usize::from(modulus) - 1, residue),
    };
    for end in ends {
        let mut fewer = match count {
            Count::AtLeast(_) => ALL,
            Count::Exactly(_) => NONE,
            Count::Congruent { .. } => having[last],
        };
        for own in &mut having[..=last] {
            let next = lanes(|lane| own[lane] & !end[lane] | fewer[lane] & end[lane]);
            fewer = std::mem::replace(own, next);
        }
    }
    (having[usize::from(wanted)], last + 1)
}

/// The number of words in both sets.
#[inline(always)]
pub(super) fn common(one: &[u64], other: &[u64]) -> usize {
    let mut count = 0;
    for (a, b) in one.iter().zip(other) {
        count += (a & b).count_ones() as usize;
    }
    count
}

#[cfg(test)]
mod tests {
    use gi_core::{Budget, Sample, Symbol};
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn the_bits_agree_with_the_automaton_of_each_motif() {
        let word = |n: u32| {
            format!("{n:o}").bytes().map(|digit| char::from(b'a' + digit % 3)).collect::<String>()
        };
        let sample = Sample::positive((0..3000).map(|n| word(n * n * 97)).chain([String::new()]));
        let budget = Budget::default();
        let mut training = Training::new("motifs", &sample, 0, &budget).unwrap();
        training.words.sort_by_key(|word| std::cmp::Reverse(word.letters.len()));
        let (mut matcher, mut found) = (Matcher::new(&training), Vec::new());
        let mut motif = Motif::factor(&[0], Count::ONCE);
        for _ in 0..400 {
            let mut near = motif.neighbours(3, &[]);
            near.retain(|motif| motif.items.len() <= 4);
            motif = near.choose(&mut training.random).unwrap().clone();
            matcher.find(&motif, &mut found);
            let dfa = motif.automaton(3, &budget).unwrap();
            for (index, word) in training.words.iter().enumerate() {
                let symbols: Vec<Symbol> =
                    word.letters.iter().map(|&letter| letter.into()).collect();
                if index % 100 == 0 {
                    let alone = LongWord::new(&word.letters.repeat(20)).has(&motif, &mut 0);
                    assert_eq!(alone, dfa.accepts(&symbols.repeat(20)), "{motif:?}");
                }
                assert_eq!(
                    found[index / 64] >> (index % 64) & 1 == 1,
                    dfa.accepts(&symbols),
                    "{motif:?}"
                );
            }
        }
    }
}
