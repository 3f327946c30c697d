//! The red-blue loop (Lang, Pearlmutter and Price).
//!
//! Each round takes a blue state, and merges it into a red one or, if none will have it, makes it
//! red. A merge is tried by folding in place and undoing that, which costs what the two states have
//! in common up to the first objection. Memory is one small node for each prefix of the sample.

use gi_core::{Budget, Effort, Result, State};
use rustc_hash::FxHashMap;

use super::coloring::{Blue, Coloring};
use super::fold::Folder;
use super::links::{Id, Links};
use super::retract::{Attempt, Made};
use super::{Choice, Criterion};

/// Labels that no small automaton explains take cubic time. So without a time limit a run may visit
/// this many nodes, and a few more for each that the tree has.
const USUAL_STEPS: usize = 400_000_000;
const STEPS_PER_NODE: usize = 16;

/// A round that has visited this many nodes, as under huge words, looks at no further blue state.
const WORK_PER_ROUND: u64 = 1 << 23;

/// Each merge changes less of the automaton than those before, so a score is kept until the number
/// of merges has grown by one part in this many. The winner is always scored afresh.
const STALENESS: usize = 16;

/// How many red states are screened together where the first that fits is wanted.
const BATCH: State = 128;

/// A red state that would have a blue one.
#[derive(Clone, Copy)]
struct Offer {
    red: State,
    score: f64,
}

/// What is remembered of a blue state from one round to the next.
#[derive(Default)]
struct Options {
    /// The red states that would have it when last asked, oldest first.
    allowed: Vec<Offer>,
    /// How many red states have been asked.
    asked: State,
    /// The number of merges made, and the state itself, when the oldest of those scores was taken.
    scored: Option<(usize, Blue)>,
}

impl Options {
    fn best(&self) -> Option<Offer> {
        self.allowed
            .iter()
            .copied()
            .reduce(|best, next| if next.score > best.score { next } else { best })
    }
}

pub(super) struct Greedy<'a, C: Criterion, L> {
    coloring: Coloring<C::Tally, L>,
    folder: Folder<'a, C, L>,
    options: FxHashMap<Id, Options>,
    merges: Vec<Made>,
    effort: Effort<'a>,
    /// How much of the folder's work the effort has been told of.
    charged: u64,
}

impl<'a, C: Criterion, L: Links> Greedy<'a, C, L> {
    pub fn new(criterion: &'a C, coloring: Coloring<C::Tally, L>, budget: &'a Budget) -> Self {
        let (folder, options) = (Folder::new(criterion), FxHashMap::default());
        let steps = USUAL_STEPS + STEPS_PER_NODE * coloring.node_count();
        let effort = Effort::new(budget, "steps of merging", steps);
        Self { coloring, folder, options, merges: Vec::new(), effort, charged: 0 }
    }

    /// Merges until no state is blue. The nodes in `apart` are made red instead.
    pub fn run(mut self, choice: Choice, apart: &[Id]) -> Result<Attempt<C::Tally>> {
        let (mut window, budget) = (Vec::new(), self.effort.budget());
        budget.check()?;
        loop {
            budget.check_states(self.coloring.red_count())?;
            let width = if let Choice::Best { blues, .. } = choice { blues.max(1) } else { 1 };
            window.clear();
            window.extend(self.coloring.blues().take(width));
            let (blue, offer) = match (window.first(), choice) {
                (None, _) => break,
                (Some(&blue), Choice::First) => (blue, self.first_red(blue)?),
                (_, Choice::Best { enough, .. }) => self.best_merge(&window, enough)?,
            };
            let Blue { parent, letter, node, .. } = blue;
            let offer = offer.filter(|_| !apart.contains(&node));
            self.options.remove(&node);
            self.coloring.decide(&mut self.folder, blue, offer.map(|offer| offer.red));
            self.charge()?;
            match offer {
                Some(Offer { score, .. }) => self.merges.push(Made { parent, letter, node, score }),
                None => budget.progress("states", self.coloring.red_count() as u64, None),
            }
        }
        Ok(Attempt { merged: self.coloring.finish::<C>(), merges: self.merges })
    }

    fn first_red(&mut self, blue: Blue) -> Result<Option<Offer>> {
        let reds = self.coloring.red_count() as State;
        for start in (0..reds).step_by(BATCH as usize) {
            let batch = start..reds.min(start + BATCH);
            for red in self.coloring.candidates(&mut self.folder, blue, batch) {
                if let Some(offer) = self.offer(blue, red)? {
                    return Ok(Some(offer));
                }
            }
        }
        Ok(None)
    }

    /// The best merge of a state in `window`, or the first state that has none.
    fn best_merge(&mut self, window: &[Blue], enough: f64) -> Result<(Blue, Option<Offer>)> {
        let now = self.merges.len();
        let oldest = now - now / STALENESS;
        let work_limit = self.folder.work + WORK_PER_ROUND;
        loop {
            let (mut leader, mut lead) = (window[0], f64::NEG_INFINITY);
            for &blue in window {
                let score = self.best_red(blue, oldest)?.map_or(f64::INFINITY, |offer| offer.score);
                if score > lead {
                    (leader, lead) = (blue, score);
                }
                if lead >= enough || self.folder.work > work_limit {
                    break;
                }
            }
            let fresh = self.best_red(leader, now)?;
            if fresh.is_none_or(|offer| offer.score >= lead || offer.score.is_nan()) {
                return Ok((leader, fresh));
            }
        }
    }

    /// The best merge of `blue`, by scores from no earlier than after `oldest` merges.
    fn best_red(&mut self, blue: Blue, oldest: usize) -> Result<Option<Offer>> {
        let mut options = self.options.remove(&blue.node).unwrap_or_default();
        let mut again = Vec::new();
        if options.scored.is_none_or(|(merges, then)| merges < oldest || then != blue) {
            options.scored = Some((self.merges.len(), blue));
            again = std::mem::take(&mut options.allowed);
        }
        let (asked, reds) = (options.asked, self.coloring.red_count() as State);
        let new = self.coloring.candidates(&mut self.folder, blue, asked..reds);
        for red in again.iter().map(|offer| offer.red).chain(new) {
            options.allowed.extend(self.offer(blue, red)?);
        }
        if !C::FAILS_FOR_GOOD && options.allowed.is_empty() {
            for red in 0..asked {
                options.allowed.extend(self.offer(blue, red)?);
            }
        }
        options.asked = reds;
        let best = options.best();
        self.options.insert(blue.node, options);
        Ok(best)
    }

    fn offer(&mut self, blue: Blue, red: State) -> Result<Option<Offer>> {
        self.charge()?;
        Ok(self.coloring.score(&mut self.folder, blue, red).map(|score| Offer { red, score }))
    }

    /// Counts one step, and the work since the last call.
    fn charge(&mut self) -> Result<()> {
        let work = self.folder.work - std::mem::replace(&mut self.charged, self.folder.work);
        self.effort.spend(work as usize + 1)
    }
}
