//! The engine as a learner sees it: which merge is chosen, and what is tried afterwards.

use gi_core::{Budget, Result, Sample};

use super::coloring::Coloring;
use super::greedy::Greedy;
use super::links::{Binary, Branching, Id, Links};
use super::tree::prefix_tree;
use super::{Criterion, Merged, retract, search};

/// Which of the allowed merges is made.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    /// The first blue state goes to the oldest red state that will have it.
    First,
    /// The merge with the highest score.
    Best {
        /// How many blue states are looked at, by priority; at least one is.
        blues: usize,
        /// A score that makes it needless to look at further blue states. If many merges fall
        /// short of it, the one that most likely caused that is taken back, and the run repeated.
        enough: f64,
    },
}

/// Merges the prefix tree of a sample into an automaton, as a [`Criterion`] allows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RedBlue {
    /// Which merge is made in each round.
    pub choice: Choice,
    /// How many nodes of the tree a search for a smaller automaton may visit afterwards.
    pub search: u64,
}

impl Default for RedBlue {
    fn default() -> Self {
        Self::new(Choice::Best { blues: 8, enough: f64::INFINITY })
    }
}

impl RedBlue {
    /// The engine with no search.
    pub fn new(choice: Choice) -> Self {
        Self { choice, search: 0 }
    }

    /// Merges until no state is blue. The red states count against the budget. The result depends
    /// neither on the order of the examples nor on the number of threads.
    pub fn run<C: Criterion>(
        &self,
        criterion: &C,
        sample: &Sample,
        budget: &Budget,
    ) -> Result<Merged<C::Tally>> {
        if !C::READS_EDGES && sample.alphabet().len() <= 2 {
            self.run_on::<C, Binary>(criterion, sample, budget)
        } else {
            self.run_on::<C, Branching>(criterion, sample, budget)
        }
    }

    fn run_on<C: Criterion, L: Links>(
        &self,
        criterion: &C,
        sample: &Sample,
        budget: &Budget,
    ) -> Result<Merged<C::Tally>> {
        let tree = || {
            prefix_tree::<C, L>(criterion, sample, budget)
                .map(|nodes| Coloring::new(criterion, nodes))
        };
        let run = |apart: &[Id], budget: &Budget| {
            Greedy::new(criterion, tree()?, budget).run(self.choice, apart)
        };
        let greedy = match self.choice {
            Choice::First => run(&[], budget).map(|attempt| attempt.merged),
            Choice::Best { enough, .. } => retract::smallest(sample, enough, budget, run),
        };
        if self.search == 0 {
            return greedy;
        }
        search::improve(criterion, &tree()?, greedy, self.search, budget)
    }
}
