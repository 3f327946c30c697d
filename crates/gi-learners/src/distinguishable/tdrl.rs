//! Terminal distinguishable regular languages (Radhakrishnan and Nagaraja), in Fernau's form: the
//! function distinguishable ones whose function is the set of letters read.
//!
//! Words are read from left to right: if `ux` and `wx` are in the language and the prefixes u and w
//! have the same set of letters, then they go on alike. `reverse | tdrl` compares suffixes instead.
//! The result is the smallest such language that holds the sample, in O(n log n) for n letters.

use gi_core::{
    Budget, Family, Learner, Needs, Numbering, Online, Profile, Result, Summary, Symbol, Table,
    register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::closure::{Closure, Function, Value};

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
        let sets =
            LetterSets { tries: Numbering::from_iter([Trie::default()]), known: Table::default() };
        Some(Box::new(Closure::new(sets)))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        (!summary.transformed).then_some(Self {}).into_iter().collect()
    }
}

/// A set of letters: whether it holds 0, and the halves of its other even and odd members.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Trie {
    has_zero: bool,
    halves: [Value; 2],
}

/// Equal sets share one trie, so adding a letter costs its bits and not the size of the set.
struct LetterSets {
    tries: Numbering<Trie>,
    known: Table,
}

impl LetterSets {
    /// Recurses once for each bit of `letter`.
    fn with(&mut self, set: Value, letter: Symbol) -> Value {
        let mut trie = self.tries[set as usize];
        if letter == 0 {
            trie.has_zero = true;
        } else {
            let half = &mut trie.halves[letter as usize % 2];
            *half = self.with(*half, letter / 2);
        }
        self.tries.insert_full(trie).0 as Value
    }
}

impl Function for LetterSets {
    fn after(&mut self, set: Value, letter: Symbol, budget: &Budget) -> Result<Value> {
        if let Some(larger) = self.known.get(set, letter) {
            return Ok(larger);
        }
        let larger = self.with(set, letter);
        self.known.insert(set, letter, larger);
        budget.check_edges("sets of letters", self.tries.len() / 8).map(|()| larger)
    }
}

register!(Learner Tdrl as "tdrl" {
    summary: "Merges prefixes that have the same set of letters and share a continuation",
    source: "Radhakrishnan and Nagaraja 1987; Fernau 2003",
    example: "tdrl",
});
