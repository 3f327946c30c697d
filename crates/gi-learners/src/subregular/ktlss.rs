//! k-testable languages in the strict sense (García and Vidal).
//!
//! Both ends of a word are marked, and exactly the factors of length k in the sample are allowed.
//! A state is the last k − 1 letters, or a shorter start of a word, so an edge is a factor. A known
//! factor costs one table lookup and a new one O(k); memory follows the factors, not the sample.

use gi_core::{
    Budget, Dfa, Error, Example, Family, Hypothesis, Learner, Needs, Online, Profile, Result,
    State, Summary, Symbol, Table, register,
};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Learns the smallest k-TLSS language that holds the sample.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ktlss {
    /// The length of the factors, end marks included.
    pub k: usize,
}

impl Ktlss {
    /// The learner for factors of length `k`.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for Ktlss {
    fn default() -> Self {
        Self::new(2)
    }
}

impl Learner for Ktlss {
    fn profile(&self) -> Result<Profile> {
        if self.k == 0 {
            return Err(Error::parameter("ktlss", "k is at least 1"));
        }
        Ok(Profile::new(Needs::Positive, format!("{}-TLSS", self.k), Family::Regular))
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        let memory = self.k.saturating_sub(1);
        let contexts = (memory == 0).then(|| (Box::default(), 0)).into_iter().collect();
        Some(Box::new(Factors {
            memory,
            edges: Table::default(),
            accepting: vec![false],
            contexts,
        }))
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        (1..=if summary.transformed { 3 } else { 5 }).map(Self::new).collect()
    }
}

struct Factors {
    memory: usize,
    edges: Table,
    accepting: Vec<bool>,
    /// The state of each run of `memory` letters.
    contexts: FxHashMap<Box<[Symbol]>, State>,
}

impl Factors {
    /// The state after `prefix`, whose last edge is new.
    #[cold]
    fn state_after(&mut self, prefix: &[Symbol], budget: &Budget) -> Result<State> {
        let new = self.accepting.len() as State;
        let state = match prefix.len().checked_sub(self.memory) {
            Some(start) => *self.contexts.entry(prefix[start..].into()).or_insert(new),
            None => new,
        };
        self.accepting.extend((state == new).then_some(false));
        budget.check_states(self.accepting.len())?;
        // With a large k these are the whole sample, which is never what was meant.
        budget.check_size("starts of words", self.accepting.len() - self.contexts.len())?;
        budget.check_edges("long factors", self.contexts.len() * (self.memory / 32))?;
        Ok(state)
    }
}

impl Online for Factors {
    fn observe(&mut self, example: Example<'_>, budget: &Budget) -> Result<bool> {
        let word = example.word;
        let (mut state, mut read) = self.edges.walk(0, word);
        let has_new_factor = read < word.len();
        while read < word.len() {
            let next = self.state_after(&word[..=read], budget)?;
            self.edges.insert(state, word[read], next);
            let (reached, further) = self.edges.walk(next, &word[read + 1..]);
            (state, read) = (reached, read + 1 + further);
        }
        Ok(!std::mem::replace(&mut self.accepting[state as usize], true) || has_new_factor)
    }

    fn hypothesis(&self, _: &Budget) -> Result<Hypothesis> {
        Dfa::new(self.accepting.clone(), self.edges.edges()).map(Hypothesis::Automaton)
    }
}

register!(Learner Ktlss as "ktlss" {
    summary: "Allows exactly the factors of length k that the sample has",
    source: "García and Vidal 1990",
    example: "ktlss(2)",
    aliases: &["TLSS"],
    positional: 1,
});
