//! Terminal distinguishable regular languages (Radhakrishnan and Nagaraja), in Fernau's form: the
//! function distinguishable ones whose function is the set of letters read.
//!
//! Words are read from left to right: if `ux` and `wx` are in the language and the prefixes u and w
//! have the same set of letters, then they go on alike. `reverse | tdrl` compares suffixes instead.
//! The result is the smallest such language that holds the sample, in O(n log n) for n letters.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use gi_core::{Budget, Family, Learner, Needs, Online, Profile, Result, Summary, Symbol, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::closure::{Closure, Function, Step, Value};
use crate::fingerprints::Fingerprints;
use crate::room::check_room;

/// Learns the smallest terminal distinguishable language that holds the sample, reading words from
/// left to right.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tdrl {}

impl Learner for Tdrl {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Positive, "TDRL", Family::Regular))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        Some(Box::new(Closure::new(LetterSets::new())))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        (!summary.transformed).then_some(Self {}).into_iter().collect()
    }
}

/// A set of letters, as it was first met: an older set and one more letter.
#[derive(Clone, Copy)]
struct Set {
    smaller: Value,
    letter: Symbol,
}

const EMPTY: Value = 0;

/// Numbers sets of letters, in constant space for each. The hash of a set is the sum of those of
/// its letters, so their order does not matter.
struct LetterSets {
    sets: Vec<Set>,
    numbers: Fingerprints,
    /// For each letter, the last word that had it.
    last_words: Vec<u64>,
    /// The number of the current word, from 1.
    word: u64,
    /// The hash of its letters so far.
    hash: u64,
}

impl LetterSets {
    fn new() -> Self {
        let sets = vec![Set { smaller: EMPTY, letter: 0 }];
        Self { sets, numbers: Fingerprints::default(), last_words: Vec::new(), word: 0, hash: 0 }
    }

    /// Reads a letter of the current word, and says whether it is new there.
    fn read(&mut self, letter: Symbol) -> bool {
        self.last_words.resize(self.last_words.len().max(letter as usize + 1), 0);
        let is_new =
            std::mem::replace(&mut self.last_words[letter as usize], self.word) != self.word;
        if is_new {
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(letter);
            self.hash = self.hash.wrapping_add(hash);
        }
        is_new
    }

    /// The number of `set`, which holds the letters of the current word so far.
    fn number(&mut self, set: Set) -> Value {
        let new = self.sets.len() as Value;
        // Going back in step to a common subset shows that both have one size.
        let is_same = |mut other: Value| {
            let mut own = set.smaller;
            loop {
                let Set { smaller, letter } = self.sets[other as usize];
                if other == EMPTY || self.last_words[letter as usize] != self.word {
                    return false;
                }
                if smaller == own || own == EMPTY {
                    return smaller == own;
                }
                (other, own) = (smaller, self.sets[own as usize].smaller);
            }
        };
        let number = self.numbers.find_or_add(self.hash, new, is_same);
        self.sets.extend((number == new).then_some(set));
        number
    }
}

impl Function for LetterSets {
    fn steps(
        &mut self,
        read: &[Symbol],
        mut value: Value,
        rest: &[Symbol],
        budget: &Budget,
    ) -> Result<Vec<Step>> {
        (self.word, self.hash) = (self.word + 1, 0);
        read.iter().for_each(|&letter| _ = self.read(letter));
        let mut steps = Vec::with_capacity(rest.len());
        for &letter in rest {
            let is_new = self.read(letter);
            if is_new {
                value = self.number(Set { smaller: value, letter });
                check_room(budget, "sets of letters", self.sets.len())?;
            }
            // The set before is this one, with or without the letter.
            steps.push(Step { value, origin: 2 * letter + u32::from(is_new) });
        }
        Ok(steps)
    }
}

register!(Learner Tdrl as "tdrl" {
    summary: "Merges prefixes that have the same set of letters and share a continuation",
    source: "Radhakrishnan and Nagaraja 1987; Fernau 2003",
    example: "tdrl",
});
