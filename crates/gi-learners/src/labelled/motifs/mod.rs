//! Decision trees over regular patterns (Arikawa and others), chosen by description length (Quinlan
//! and Rivest).
//!
//! A *motif* is a few factors with gaps between them, perhaps tied to an end of the word, perhaps
//! read on a tier, and perhaps counted up to a threshold or modulo a small number. So a tree of
//! them can forbid or require factors and subsequences, and reaches the locally, piecewise and
//! threshold testable languages and their tier-based forms. A list of forbidden factors is the tree
//! with one long path.
//!
//! The motifs and the search are our own: a beam over edits of a motif finds the one that best
//! splits the leaves, and each motif is then reconsidered given the others; a tree that no such
//! step improves is shaken. A few wrong labels cost fewer bits than motifs for them, so they are
//! left wrong. It is a heuristic, and stops after a fixed amount of work.

mod beam;
mod long_word;
mod matcher;
mod motif;
mod search;
mod tree;

use gi_core::{
    Budget, Dfa, Error, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, Summary,
    register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::training::Training;
use super::work::{Work, check_effort};
use search::Search;

const NAME: &str = "motifs";

/// Operations on 512 words at an effort of 1.
const USUAL_STEPS: u64 = 1_200_000_000;

/// The products that make the automaton of a tree may have this many edges, or as many states as
/// the budget names. They are minimised before they count against it.
const MOST_EDGES: usize = 100_000;

/// Learns a decision tree that asks which factors and subsequences a word has, also on tiers and
/// with counts. It bears a few wrong labels.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Motifs {
    /// The most work to do, where 1 is about a second; at most 100.
    pub effort: f64,
}

impl Default for Motifs {
    fn default() -> Self {
        Self { effort: 1.0 }
    }
}

impl Learner for Motifs {
    fn profile(&self) -> Result<Profile> {
        check_effort(NAME, self.effort)?;
        Ok(Profile::new(Needs::Labelled, "MOTIFS", Family::Regular).heuristic().inconsistent())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let training = Training::new(NAME, sample, 0, budget)?;
        let trees = Search::new(&training, Work::new(USUAL_STEPS, self.effort, budget)).run()?;
        let usual_states = MOST_EDGES / training.letters.max(4);
        let states = budget.max_states().unwrap_or(usual_states);
        let limited = budget.clone().with_states(states.max(usual_states));

        // The best tree comes first. If its automaton is too large, bisect for one that fits.
        let (mut fitting, mut open, mut next) = (Dfa::empty(), 0..trees.len(), trees.len() - 1);
        while !open.is_empty() {
            match trees[next].automaton(training.letters, &limited) {
                Ok(dfa) if dfa.state_count() <= states => (fitting, open.start) = (dfa, next + 1),
                Ok(_) | Err(Error::TooLarge { .. }) => open.end = next,
                Err(error) => return Err(error),
            }
            next = open.start.midpoint(open.end);
        }
        if open.end < trees.len() {
            budget.notice(&format!(
                "the best tree of motifs needs over {states} states, so a smaller one was kept"
            ));
        }
        training.over_symbols(&fitting, budget).map(Hypothesis::Automaton)
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        summary.labelled.then(Self::default).into_iter().collect()
    }
}

register!(Learner Motifs as "motifs" {
    summary: "Finds the factors and subsequences, also on tiers, that tell the labels apart",
    source: "Arikawa, Miyano, Shinohara and others 1993; Quinlan and Rivest 1989",
    example: "motifs",
    slow: true,
});
