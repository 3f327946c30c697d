//! A small automaton that fits labelled words, found without a prefix tree.
//!
//! State merging needs words that share prefixes, which long words do not. Here an automaton of 32
//! states first takes its edges with probabilities, as an input-output hidden Markov model (Bengio
//! and Frasconi), and is fitted to the labels by gradient descent. Its likeliest edges then start a
//! local search that labels each state by its words (Lucas and Reynolds).
//!
//! Our own choices: the edges are pushed towards certainty as a descent goes on, the local search
//! merges states, the next descent splits them again, and the shortest description wins, so a few
//! wrong labels are left wrong. It is a heuristic, and stops after a fixed amount of work. It does
//! best on few letters and up to about 20 states; for large alphabets, and for counting modulo a
//! number, `motifs` and `parikh` do better.

mod hard;
mod row;
mod soft;

use gi_core::{
    Budget, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, Summary, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::training::Training;
use super::work::{Work, check_effort, vectorised};
use hard::{Hard, Judge, Scored};
use row::STATES;
use soft::Soft;

const NAME: &str = "small-dfa";

/// Letters read by a deterministic automaton, or their worth, at an effort of 1.
const USUAL_STEPS: u64 = 1_500_000_000;

/// What the two passes over one letter are worth in those steps.
const STEPS_FOR_A_LETTER: usize = 100;

/// What updating the edges of one letter is worth.
const STEPS_FOR_AN_UPDATE: usize = 2000;

/// How much a fresh start favours staying in a state. Loyal states carry a fact through a long
/// word, and the others follow its last letters.
const LOYALTIES: [f32; 3] = [4.0, 0.0, 2.0];

/// The reward for certain edges in each round of a descent.
const SHARPENING: [f32; 10] = [0.0, 0.0, 0.0, 0.0, 0.0, 0.004, 0.008, 0.012, 0.016, 0.02];

const BATCHES_IN_A_ROUND: usize = 100;
const SMALLEST_BATCH: usize = 32;

/// Searches for an automaton of at most 32 states that fits the labels. It needs no shared
/// prefixes, and bears a few wrong labels.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SmallDfa {
    /// The most work to do, where 1 is a second or two; at most 100.
    pub effort: f64,
    /// Seeds the starting points.
    pub seed: u64,
}

impl Default for SmallDfa {
    fn default() -> Self {
        Self { effort: 1.0, seed: 0 }
    }
}

impl Learner for SmallDfa {
    fn profile(&self) -> Result<Profile> {
        check_effort(NAME, self.effort)?;
        Ok(Profile::new(Needs::Labelled, "SMALL-DFA", Family::Regular).heuristic().inconsistent())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let mut training = Training::new(NAME, sample, self.seed, budget)?;
        let mut work = Work::new(USUAL_STEPS, self.effort, budget);
        let mut judge = Judge::new(&training.words);
        let mut best = judge.score(Hard { next: vec![[0; STATES]; training.letters] });
        // A chain of descents goes on from its last result as long as that gets better.
        let (mut last, mut chains): (Option<Scored>, usize) = (None, 0);
        while !work.is_spent() && (best.errors() > 0 || last.is_some()) {
            let soft = match &last {
                Some(known) => Soft::near(known, &mut training.random),
                None => Soft::new(
                    training.letters,
                    LOYALTIES[chains % LOYALTIES.len()],
                    &mut training.random,
                ),
            };
            let found = descend(soft, &training, &mut judge, &mut work)?;
            if found.bits < best.bits {
                best = found.clone();
            }
            let goes_on =
                !found.is_trivial() && last.is_none_or(|last| found.bits < last.bits - 1.0);
            chains += usize::from(!goes_on);
            last = goes_on.then_some(found);
        }
        training.over_symbols(&best.to_dfa()?, budget).map(Hypothesis::Automaton)
    }

    fn propose(summary: &Summary) -> Vec<Self> {
        (summary.labelled && !summary.transformed).then(Self::default).into_iter().collect()
    }
}

/// The best deterministic automaton on the way down from `soft`, polished.
fn descend(
    mut soft: Soft,
    training: &Training,
    judge: &mut Judge<'_>,
    work: &mut Work<'_>,
) -> Result<Scored> {
    let mut batches = training.words.chunks(SMALLEST_BATCH.max(training.letters)).cycle();
    let mut best = judge.score(soft.hardened());
    for sharpening in SHARPENING {
        if work.is_spent() {
            break;
        }
        for words in batches.by_ref().take(BATCHES_IN_A_ROUND) {
            if work.is_spent() {
                break;
            }
            vectorised(
                #[inline(always)]
                || soft.step(words, sharpening),
            );
            let letters: usize = words.iter().map(|word| soft::ends(word).count() + 1).sum();
            work.spend(letters * STEPS_FOR_A_LETTER + training.letters * STEPS_FOR_AN_UPDATE)?;
        }
        judge.offer(&mut best, soft.hardened());
        if best.errors() == 0 {
            break;
        }
    }
    judge.polish(&mut best, work)?;
    Ok(best)
}

register!(Learner SmallDfa as "small-dfa" {
    summary: "Fits a small automaton to long labelled words, by gradient descent and local search",
    source: "Bengio and Frasconi 1996; Lucas and Reynolds 2005",
    example: "small-dfa(effort=0.1)",
    slow: true,
});
