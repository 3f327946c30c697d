//! Remembering answers, in a space that does not grow with the length of the words.
//!
//! A short word is its own key: its symbols packed into 61 bits. A longer one is known by a
//! 128-bit hash, so two of a billion words are confused with a chance below 10⁻²⁰.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::counter::check_symbols;
use super::oracle::answers;
use super::{Batch, Oracle, Reply};
use crate::{Budget, Lexer, Numbering, Result, Symbol};

/// A slot is a key above two bits of status, or `FREE`.
const FREE: u64 = 0;
const STATUS: u64 = 0b11;
const UNASKED: u64 = 0;
const ASKED: u64 = 1;
const REJECTED: u64 = 2;
const ACCEPTED: u64 = 3;

/// The bits for the symbols of a short word. A 1 before them marks its length.
const PACKED_BITS: usize = 60;

/// In a key: the rest is the number of a long word.
const LONG: u64 = 1 << (PACKED_BITS + 1);

/// The memory of all answers, and what a long word takes of it beside its slot.
const MEGABYTES: usize = 900;
const LONG_WORD_BYTES: usize = 56;

/// An oracle that passes no word on twice. All words must be over one alphabet.
pub(super) struct Cached<'a> {
    oracle: &'a mut dyn Oracle,
    /// A table with linear probing, whose slots stay in place during a batch.
    slots: Vec<u64>,
    used: usize,
    long_words: Numbering<[u64; 2]>,
    fresh: Batch,
    /// The symbols of all words so far, repeats included, and their limit.
    symbols: usize,
    max_symbols: usize,
}

impl<'a> Cached<'a> {
    pub fn new(oracle: &'a mut dyn Oracle, max_symbols: usize) -> Self {
        let (long_words, fresh) = Default::default();
        Self {
            oracle,
            slots: vec![FREE; 1024],
            used: 0,
            long_words,
            fresh,
            symbols: 0,
            max_symbols,
        }
    }

    /// The key of `word`, whose symbols have that many bits, in its place in a slot.
    #[inline]
    fn key(&mut self, word: &[Symbol], bits: usize) -> u64 {
        let pack = |part: &[Symbol]| part.iter().fold(1, |all, &one| all << bits | u64::from(one));
        if word.len() * bits <= PACKED_BITS {
            return pack(word) << 2;
        }
        let packed: Vec<u64> = word.chunks(PACKED_BITS / bits).map(pack).collect();
        let hash = [0_u64, 1].map(|half| {
            let mut hasher = DefaultHasher::new();
            (half, &packed).hash(&mut hasher);
            hasher.finish()
        });
        (LONG | self.long_words.insert_full(hash).0 as u64) << 2
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = key.wrapping_mul(GOLDEN);
        ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN) >> (64 - self.slots.len().ilog2())) as usize
    }

    /// The slot that holds `key`, or the free one where it belongs.
    #[inline]
    fn find(&self, key: u64) -> usize {
        let mut at = self.home(key);
        while self.slots[at] != FREE && self.slots[at] & !STATUS != key {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    fn reserve(&mut self, more: usize, budget: &Budget) -> Result<()> {
        let size = ((self.used + more) * 4 / 3 + 1).next_power_of_two();
        let bytes = size * size_of::<u64>() + LONG_WORD_BYTES * self.long_words.len();
        budget.check_memory_of("MB of answers", bytes, MEGABYTES)?;
        if size > self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![FREE; size]);
            for slot in old.into_iter().filter(|&slot| slot != FREE) {
                let at = self.find(slot & !STATUS);
                self.slots[at] = slot;
            }
        }
        Ok(())
    }

    fn set(&mut self, at: usize, status: u64) {
        self.slots[at] = self.slots[at] & !STATUS | status;
    }
}

impl Oracle for Cached<'_> {
    fn answer(
        &mut self,
        words: &Batch,
        lexer: &Lexer,
        budget: &Budget,
        reply: Reply<'_>,
    ) -> Result<()> {
        self.symbols += words.total_length();
        check_symbols(self.symbols, self.max_symbols)?;
        let bits = lexer.alphabet().len().max(2).next_power_of_two().ilog2() as usize;
        let keys: Vec<u64> = words.iter().map(|word| self.key(word, bits)).collect();
        self.reserve(keys.len(), budget)?;
        // Loads that no branch waits for overlap, so this fetches the slots several times faster.
        std::hint::black_box(keys.iter().fold(0, |all, &key| all ^ self.slots[self.home(key)]));

        let (mut places, mut asked) =
            (Vec::with_capacity(keys.len()), Vec::with_capacity(keys.len()));
        self.fresh.clear();
        for (word, key) in words.iter().zip(keys) {
            let at = self.find(key);
            if self.slots[at] & STATUS == UNASKED {
                self.used += usize::from(self.slots[at] == FREE);
                self.slots[at] = key | ASKED;
                self.fresh.push(&[word]);
                asked.push(at);
            }
            places.push(at);
        }
        let answers = answers(self.oracle, &self.fresh, lexer, budget)
            .inspect_err(|_| asked.iter().for_each(|&at| self.set(at, UNASKED)))?;
        for (at, answer) in asked.into_iter().zip(answers) {
            self.set(at, if answer { ACCEPTED } else { REJECTED });
        }
        let mut places = places.into_iter().enumerate();
        places.try_for_each(|(index, at)| reply(index, self.slots[at] & STATUS == ACCEPTED))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Spelling;

    #[test]
    fn words_of_every_length_are_asked_once_and_never_confused() {
        let lexer = Lexer::over(Spelling::default(), ["a", "b", "c"].into_iter().collect());
        let with_mark = |length| (0..=length).map(move |at| (0..length).map(move |i| i == at));
        let words = (0..100).flat_map(with_mark);
        let words: Vec<Vec<Symbol>> = words.map(|word| word.map(Symbol::from).collect()).collect();
        let is_member = |word: &str| word.find('b').unwrap_or(word.len()) % 3 == 1;
        let expected: Vec<_> =
            words.iter().map(|word| !word.is_empty() && is_member(&lexer.write(word))).collect();

        let mut asked = 0;
        let mut oracle = |word: &str| {
            asked += 1;
            is_member(word)
        };
        let mut cached = Cached::new(&mut oracle, usize::MAX);
        for count in [10, words.len()] {
            let twice = words[..count].iter().chain(&words[..count]).collect();
            let found = answers(&mut cached, &twice, &lexer, &Budget::default()).unwrap();
            assert_eq!(found, expected[..count].repeat(2));
        }
        assert_eq!(asked, words.len());
    }
}
