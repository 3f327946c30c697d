//! The red-blue loop (Lang, Pearlmutter and Price).
//!
//! Each round takes a blue state, and merges it into a red one or, if none will have it, makes it
//! red. A merge is tried by folding in place and undoing that, which costs what the two states have
//! in common up to the first objection. Memory is one small node for each prefix of the sample.

use gi_core::{Budget, Effort, Result, Sample, State};
use rustc_hash::FxHashMap;

use super::coloring::{Blue, Coloring};
use super::fold::Folder;
use super::links::{Binary, Branching, Id, Links};
use super::tree::prefix_tree;
use super::{Criterion, Merged, search};

/// Labels that no small automaton explains take cubic time. So without a time limit a run may visit
/// this many nodes, and a few more for each that the tree has.
const USUAL_STEPS: usize = 1_000_000_000;
const STEPS_PER_NODE: usize = 64;

/// A round that has visited this many nodes, as under huge words, looks at no further blue state.
const WORK_PER_ROUND: u64 = 1 << 23;

/// Each merge changes less of the automaton than those before, so a score is kept until the number
/// of merges has grown by one part in this many. The winner is always scored afresh.
const STALENESS: usize = 16;

/// How many red states are screened together where the first that fits is wanted.
const BATCH: State = 128;

/// Which of the allowed merges is made.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    /// The first blue state goes to the oldest red state that will have it.
    First,
    /// The merge with the highest score.
    Best {
        /// How many blue states are looked at, by priority; at least one is.
        blues: usize,
        /// A score that makes it needless to look at further blue states.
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
        let tree = Coloring::new(criterion, prefix_tree::<C, L>(criterion, sample, budget)?);
        let greedy = |tree| Greedy::new(criterion, tree, budget).run(self.choice);
        if self.search == 0 {
            return greedy(tree);
        }
        search::improve(criterion, &tree, greedy(tree.clone()), self.search, budget)
    }
}

/// What is remembered of a blue state from one round to the next.
#[derive(Default)]
struct Options {
    /// The red states that would have it when last asked, oldest first, with their scores.
    allowed: Vec<(State, f64)>,
    /// How many red states have been asked.
    asked: State,
    /// The number of merges made, and the state itself, when the oldest of those scores was taken.
    scored: Option<(usize, Blue)>,
}

impl Options {
    fn best(&self) -> Option<(State, f64)> {
        self.allowed.iter().copied().reduce(|best, next| if next.1 > best.1 { next } else { best })
    }
}

struct Greedy<'a, C: Criterion, L> {
    coloring: Coloring<C::Tally, L>,
    folder: Folder<'a, C, L>,
    options: FxHashMap<Id, Options>,
    merges: usize,
    effort: Effort<'a>,
    /// How much of the folder's work the effort has been told of.
    charged: u64,
}

impl<'a, C: Criterion, L: Links> Greedy<'a, C, L> {
    fn new(criterion: &'a C, coloring: Coloring<C::Tally, L>, budget: &'a Budget) -> Self {
        let (folder, options) = (Folder::new(criterion), FxHashMap::default());
        let steps = USUAL_STEPS + STEPS_PER_NODE * coloring.node_count();
        let effort = Effort::new(budget, "steps of merging", steps);
        Self { coloring, folder, options, merges: 0, effort, charged: 0 }
    }

    fn run(mut self, choice: Choice) -> Result<Merged<C::Tally>> {
        let (mut window, budget) = (Vec::new(), self.effort.budget());
        budget.check()?;
        loop {
            budget.check_states(self.coloring.red_count())?;
            let width = if let Choice::Best { blues, .. } = choice { blues.max(1) } else { 1 };
            window.clear();
            window.extend(self.coloring.blues().take(width));
            let (blue, red) = match (window.first(), choice) {
                (None, _) => return Ok(self.coloring.finish::<C>()),
                (Some(&blue), Choice::First) => (blue, self.first_red(blue)?),
                (_, Choice::Best { enough, .. }) => self.best_merge(&window, enough)?,
            };
            self.options.remove(&blue.node);
            self.coloring.decide(&mut self.folder, blue, red);
            self.charge()?;
            match red {
                Some(_) => self.merges += 1,
                None => budget.progress("states", self.coloring.red_count() as u64, None),
            }
        }
    }

    fn first_red(&mut self, blue: Blue) -> Result<Option<State>> {
        let reds = self.coloring.red_count() as State;
        for start in (0..reds).step_by(BATCH as usize) {
            let batch = start..reds.min(start + BATCH);
            for red in self.coloring.candidates(&mut self.folder, blue, batch) {
                if self.score(blue, red)?.is_some() {
                    return Ok(Some(red));
                }
            }
        }
        Ok(None)
    }

    /// The best merge of a state in `window`, or the first state that has none.
    fn best_merge(&mut self, window: &[Blue], enough: f64) -> Result<(Blue, Option<State>)> {
        let oldest = self.merges - self.merges / STALENESS;
        let work_limit = self.folder.work + WORK_PER_ROUND;
        loop {
            let mut best = (window[0], f64::NEG_INFINITY);
            for &blue in window {
                match self.best_red(blue, oldest)? {
                    None => best = (blue, f64::INFINITY),
                    Some((_, score)) if score > best.1 => best = (blue, score),
                    Some(_) => {}
                }
                if best.1 >= enough || self.folder.work > work_limit {
                    break;
                }
            }
            match self.best_red(best.0, self.merges)? {
                Some((_, score)) if score < best.1 => {}
                chosen => return Ok((best.0, chosen.map(|(red, _)| red))),
            }
        }
    }

    /// The best merge of `blue`, by scores from no earlier than after `oldest` merges.
    fn best_red(&mut self, blue: Blue, oldest: usize) -> Result<Option<(State, f64)>> {
        let mut options = self.options.remove(&blue.node).unwrap_or_default();
        let mut again = Vec::new();
        if options.scored.is_none_or(|(merges, then)| merges < oldest || then != blue) {
            options.scored = Some((self.merges, blue));
            again = std::mem::take(&mut options.allowed);
        }
        let (asked, reds) = (options.asked, self.coloring.red_count() as State);
        let new = self.coloring.candidates(&mut self.folder, blue, asked..reds);
        for red in again.iter().map(|option| option.0).chain(new) {
            options.allowed.extend(self.score(blue, red)?.map(|score| (red, score)));
        }
        if !C::FAILS_FOR_GOOD && options.allowed.is_empty() {
            for red in 0..asked {
                options.allowed.extend(self.score(blue, red)?.map(|score| (red, score)));
            }
        }
        options.asked = reds;
        let best = options.best();
        self.options.insert(blue.node, options);
        Ok(best)
    }

    fn score(&mut self, blue: Blue, red: State) -> Result<Option<f64>> {
        self.charge()?;
        Ok(self.coloring.score(&mut self.folder, blue, red))
    }

    /// Counts one step, and the work since the last call.
    fn charge(&mut self) -> Result<()> {
        let work = self.folder.work - std::mem::replace(&mut self.charged, self.folder.work);
        self.effort.spend(work as usize + 1)
    }
}
