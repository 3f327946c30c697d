//! Evidence-driven state merging (Lang, Pearlmutter and Price).
//!
//! Of the merges that agree with the sample, the one is made that brings most equal labels together.
//! It needs far fewer words than RPNI, but no theorem says that it converges.
//!
//! Our own choices:
//! - Only states on the path of a positive word are colored, those with most words first, and the
//!   first whose best merge is beyond doubt is merged at once.
//! - If many merges were doubtful, the one that most likely caused that is taken back.
//! - If many still are, the letters that positive words go on with count as evidence too, provided
//!   that this does better on words that are held out.
//!
//! For n states and k letters it tries about kn² merges, and some again as their evidence grows.

use gi_core::{
    Budget, Dfa, Error, Example, Family, Hypothesis, Learner, Needs, Profile, Result, Sample,
    register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::agreement::Agreement;
use super::marks::Marks;
use super::paths::Paths;
use super::tolerant::{Tolerant, Votes};
use super::{Choice, Criterion, RedBlue};

/// A merge with this many equal labels is made without a look at further blue states.
const BEYOND_DOUBT: f64 = 12.0;

/// One word in this many is held out to compare two kinds of evidence.
const HELD_OUT: usize = 5;

/// Evidence from paths is given up at this many times the states that labels lead to.
const MOST_GROWTH: usize = 4;

/// A longer search would take more than a few minutes.
const MOST_SEARCH: u32 = 10_000;

/// Learns a regular language from labelled words, by the merges with the most evidence.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Edsm {
    /// The work that a search for a smaller automaton may do, in millions of steps. It helps where
    /// the sample is small and sparse; 100 take up to a few seconds and half a gigabyte. At most 10,000.
    pub search: u32,
    /// The share of the labels that may be wrong, below 0.5. At 0 the automaton agrees with all.
    pub tolerance: f64,
}

impl Edsm {
    /// The learner with no search, for labels that are all right.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Learner for Edsm {
    fn profile(&self) -> Result<Profile> {
        if !(0.0..0.5).contains(&self.tolerance) {
            return Err(Error::parameter("edsm", "tolerance is at least 0 and below 0.5"));
        }
        if self.search > MOST_SEARCH {
            return Err(Error::parameter("edsm", format!("search is at most {MOST_SEARCH}")));
        }
        let profile = Profile::new(Needs::Labelled, "REG", Family::Regular).exact().heuristic();
        Ok(if self.tolerance > 0.0 { profile.inconsistent() } else { profile })
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        self.profile()?;
        let letters = sample.alphabet().len().max(1);
        // Looking at many blue states pays where each has few edges, and so much evidence.
        let choice = Choice::Best { blues: (512 / letters).max(16), enough: BEYOND_DOUBT };
        let engine = RedBlue { choice, search: u64::from(self.search) * 1_000_000 };
        let automaton = if self.tolerance > 0.0 {
            let criterion = Tolerant::new(self.tolerance, sample);
            engine.run(&criterion, sample, budget)?.automaton(Votes::accepts)
        } else {
            consistent_automaton(engine, sample, budget)
        };
        automaton.map(Hypothesis::Automaton)
    }
}

/// The automaton of whichever evidence suits `sample`.
fn consistent_automaton(engine: RedBlue, sample: &Sample, budget: &Budget) -> Result<Dfa> {
    let (greedy, labels) = (RedBlue::new(engine.choice), Agreement::new(sample.alphabet().len()));
    let by_labels = match greedy.run(&labels, sample, budget) {
        Err(Error::TooLarge { what: "states", .. }) if engine.search > 0 => {
            return automaton(engine, &labels, sample, budget);
        }
        merged => merged?,
    };
    if by_labels.is_doubtful {
        let distinct = sample.distinct();
        let distinct = sample.with_examples(distinct.iter().map(|one| Example { count: 1, ..one }));
        let states = MOST_GROWTH * by_labels.states.len();
        let limited = budget.clone().with_states(states.min(budget.max_states().unwrap_or(states)));
        if let Some(paths) = Paths::if_telling(&distinct) {
            match by_paths_if_better(greedy, &labels, &paths, &distinct, &limited) {
                Ok(Some(dfa)) => return Ok(dfa),
                Ok(None) | Err(Error::TooLarge { .. } | Error::OutOfTime { .. }) => {}
                Err(error) => return Err(error),
            }
        }
    }
    match engine.search {
        0 => by_labels.automaton(Marks::accepts),
        _ => automaton(engine, &labels, sample, budget),
    }
}

/// The automaton of `paths`, if on held-out words they beat `labels` by more than chance.
fn by_paths_if_better(
    engine: RedBlue,
    labels: &Agreement,
    paths: &Paths,
    distinct: &Sample,
    budget: &Budget,
) -> Result<Option<Dfa>> {
    let part = |held_out: bool| {
        let words = distinct.iter().zip(1..);
        words.filter(move |(_, number)| (number % HELD_OUT == 0) == held_out).map(|word| word.0)
    };
    let errors = |dfa: Dfa| part(true).filter(|one| dfa.accepts(one.word) != one.positive).count();
    let training = distinct.with_examples(part(false));
    let of_paths = errors(automaton(engine, paths, &training, budget)?);
    let of_labels = errors(automaton(engine, labels, &training, budget)?);
    let is_better = of_paths + of_labels.isqrt() < of_labels;
    is_better.then(|| automaton(engine, paths, distinct, budget)).transpose()
}

fn automaton(
    engine: RedBlue,
    criterion: &impl Criterion<Tally = Marks>,
    sample: &Sample,
    budget: &Budget,
) -> Result<Dfa> {
    engine.run(criterion, sample, budget)?.automaton(Marks::accepts)
}

register!(Learner Edsm as "edsm" {
    summary: "Merges the states whose labelled words agree most",
    source: "Lang, Pearlmutter and Price 1998",
    example: "edsm(search=100)",
});
