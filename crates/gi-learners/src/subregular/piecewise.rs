//! Strictly piecewise languages (Rogers, Heinz and others), by string extension learning (Heinz).
//!
//! A word may have exactly those subsequences of at most k letters that a word of the sample has.
//! The result is the smallest language of the class that holds the sample. A word costs its length
//! plus the number of its distinct short subsequences, to learn and to check; the automaton can be
//! exponential in the alphabet, and is built only on demand.

use gi_core::{
    Budget, Dfa, Error, Example, Factors, Family, Hypothesis, Learner, Needs, Online, Profile,
    Result, State, SubsequenceWalk, Subsequences, Summary, Table, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::room::check_room;

/// A length is proposed to the pipeline search if it has at most this many subsequences.
const PROPOSED_SUBSEQUENCES: usize = 5000;

/// Each word may hold millions of known subsequences. Without a time limit, a run may visit this
/// many, and a few more for each letter that it reads.
const USUAL_STEPS: usize = 500_000_000;
const STEPS_PER_LETTER: usize = 64;

/// Learns the smallest strictly k-piecewise language that holds the sample.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StrictlyPiecewise {
    /// The length of the subsequences.
    pub k: usize,
}

impl StrictlyPiecewise {
    /// The learner for subsequences of length `k`.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for StrictlyPiecewise {
    fn default() -> Self {
        Self::new(2)
    }
}

impl Learner for StrictlyPiecewise {
    fn profile(&self) -> Result<Profile> {
        if self.k == 0 {
            return Err(Error::parameter("sp", "k is at least 1"));
        }
        Ok(Profile::new(Needs::Positive, format!("{}-SP", self.k), Family::Regular))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        Some(Box::new(Seen { k: self.k, ..Seen::default() }))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        let is_few =
            |&k: &usize| summary.alphabet.len().saturating_pow(k as u32) <= PROPOSED_SUBSEQUENCES;
        (2..=4).filter(|_| !summary.transformed).filter(is_few).map(Self::new).collect()
    }
}

/// The prefix tree of the subsequences so far.
#[derive(Default)]
struct Seen {
    k: usize,
    tree: Table,
    /// With the empty one; 0 before the first word.
    nodes: usize,
    letters_read: usize,
    walk: SubsequenceWalk,
}

impl Online for Seen {
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        let before = self.nodes;
        self.nodes = self.nodes.max(1);
        self.walk.walk(example.word, self.k, budget, |node, letter| {
            if let Some(child) = self.tree.get(node, letter) {
                return Ok(Some(child));
            }
            check_room(budget, "subsequences", self.nodes)?;
            let child = self.nodes as State;
            self.tree.insert(node, letter, child);
            self.nodes += 1;
            Ok(Some(child))
        })?;
        self.letters_read += example.word.len();
        let limit = USUAL_STEPS + STEPS_PER_LETTER * self.letters_read;
        if self.walk.steps() > limit && !budget.is_timed() {
            return Err(Error::TooLarge { what: "steps through subsequences", limit });
        }
        Ok(self.nodes > before)
    }

    fn hypothesis(&self, _: &Budget) -> Result<Hypothesis> {
        if self.nodes == 0 {
            return Ok(Hypothesis::Automaton(Dfa::empty()));
        }
        let tree = Dfa::new(vec![true; self.nodes], self.tree.edges())?;
        Ok(Hypothesis::Factors(Factors::Subsequences(Subsequences::new(self.k, &tree)?)))
    }
}

register!(Learner StrictlyPiecewise as "sp" {
    summary: "Allows exactly the subsequences of at most k letters that the sample has",
    source: "Heinz 2010; Rogers, Heinz and others 2010",
    example: "sp(2)",
    positional: 1,
});
