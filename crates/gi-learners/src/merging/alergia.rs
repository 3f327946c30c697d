//! ALERGIA (Carrasco and Oncina): a deterministic automaton with probabilities, from frequencies.
//!
//! Two states may merge if, in them and in each pair of states that the merge forces together, the
//! shares of words that end and that go on with each letter are within Hoeffding's bound.
//!
//! Our own choices:
//! - The blue state with most visits is taken first. Of the red states that pass, it goes to the one
//!   that predicts its words best.
//! - The level of the tests is `alpha` divided by its visits, so that a larger sample, which brings
//!   more tests, does not bring more false alarms. States with very few visits are not tested.
//! - Hoeffding's bound misses many small differences, so all pairs together must pass a χ² test too.
//!
//! The automaton accepts every word of the sample; a small sample gives a small, coarse automaton.
//! Time and memory are close to linear in the sample while the automaton is small.

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Nfa, NfaEdge, Profile, Result, Sample,
    State, Stochastic, Symbol, register,
};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Choice, Criterion, Merged, Outgoing, PrefixCounts, RedBlue};

/// A state with fewer visits than this, and fewer than this part of the blue state's, is not tested.
const RARE: u64 = 32;

/// An event enters Pearson's statistic if both states should show it this often.
const FREQUENT: f64 = 3.0;

/// How many edges of a red state are searched for a frequent letter that the blue state lacks.
const SEARCHED_EDGES: usize = 256;

/// Learns an automaton with probabilities, by merging states whose frequencies are alike.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Alergia {
    /// The level of the test, above 0 and at most 1. A lower one merges more.
    pub alpha: f64,
}

impl Alergia {
    /// The learner whose test has the level `alpha`.
    pub fn new(alpha: f64) -> Self {
        Self { alpha }
    }
}

impl Default for Alergia {
    fn default() -> Self {
        Self::new(0.05)
    }
}

impl Learner for Alergia {
    fn profile(&self) -> Result<Profile> {
        if !(self.alpha > 0.0 && self.alpha <= 1.0) {
            return Err(Error::parameter("alergia", "alpha is above 0 and at most 1"));
        }
        Ok(Profile::new(Needs::Frequencies, "REG", Family::Regular).exact())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        self.profile()?;
        let engine = RedBlue::new(Choice::Best { blues: 1, enough: f64::INFINITY });
        let merged = engine.run(&Hoeffding::new(self.alpha, sample), sample, budget)?;
        with_backoff(&merged).map(Hypothesis::Stochastic)
    }
}

/// The counts, and one more state for all to back off to. It has the counts of all states
/// together, and each of its letters leads where that letter most often does.
fn with_backoff(merged: &Merged<Visits>) -> Result<Stochastic> {
    let last = merged.states.len() as State;
    let mut edges = Vec::new();
    let mut arrivals: FxHashMap<(Symbol, State), f64> = FxHashMap::default();
    for (&(from, letter, to), tally) in merged.edges.iter().zip(&merged.edge_tallies) {
        edges.push((from, NfaEdge { letter, to, weight: tally.all as f64 }));
        *arrivals.entry((letter, to)).or_default() += tally.all as f64;
    }
    let mut arrivals: Vec<_> = arrivals.into_iter().collect();
    arrivals.sort_by(|(a, x), (b, y)| a.0.cmp(&b.0).then(y.total_cmp(x)).then(a.1.cmp(&b.1)));
    for of_letter in arrivals.chunk_by(|a, b| a.0.0 == b.0.0) {
        let ((letter, to), weight) = (of_letter[0].0, of_letter.iter().map(|one| one.1).sum());
        edges.push((last, NfaEdge { letter, to, weight }));
    }
    let mut stops: Vec<f64> = merged.states.iter().map(|state| state.ending as f64).collect();
    stops.push(stops.iter().sum());
    let backoff = (0..=last).map(|state| (state < last).then_some(last)).collect();
    Stochastic::new(Nfa::weighted(stops, edges)?, backoff)
}

#[derive(Debug, Clone, Copy, Default)]
struct Visits {
    all: u64,
    ending: u64,
}

#[derive(Default)]
struct Fit {
    /// The visits of the blue state; 0 until it has been compared.
    visits: u64,
    /// Minus the natural logarithm of half the level of this merge.
    surprise: f64,
    /// How much better the red states predict the words than the letters' overall shares do.
    bits: f64,
    /// Pearson's statistic over the events that are frequent enough for it, and their number.
    chi_square: f64,
    events: f64,
}

struct Hoeffding {
    alpha: f64,
    /// The share of each letter among all events, and last that of ending.
    overall: Vec<f64>,
}

impl Hoeffding {
    fn new(alpha: f64, sample: &Sample) -> Self {
        let end = sample.alphabet().len();
        let mut counts = vec![0_u128; end + 1];
        for example in sample.positives() {
            let count = u128::from(example.count);
            example.word.iter().for_each(|&letter| counts[letter as usize] += count);
            counts[end] += count;
        }
        let total = counts.iter().sum::<u128>() as f64;
        Self { alpha, overall: counts.iter().map(|&count| count as f64 / total).collect() }
    }
}

impl Criterion for Hoeffding {
    type Tally = Visits;
    type Evidence = Fit;

    const READS_EDGES: bool = true;
    const FAILS_FOR_GOOD: bool = false;

    fn tally(&self, prefix: &PrefixCounts) -> Visits {
        Visits { all: prefix.positives, ending: prefix.accepted }
    }

    fn join(&self, red: &mut Visits, blue: &Visits) {
        red.all = red.all.saturating_add(blue.all);
        red.ending = red.ending.saturating_add(blue.ending);
    }

    fn priority(&self, blue: &Visits) -> Option<u64> {
        (blue.all > 0).then_some(blue.all)
    }

    fn compare(&self, _: &Visits, blue: &Visits, fit: &mut Fit) -> bool {
        if fit.visits == 0 {
            fit.visits = blue.all;
            fit.surprise = (2.0 * blue.all as f64).ln() - self.alpha.ln();
        }
        true
    }

    fn compare_edges(
        &self,
        red: Outgoing<'_, Visits>,
        blue: Outgoing<'_, Visits>,
        fit: &mut Fit,
    ) -> bool {
        let (in_red, in_blue) = (red.tally().all as f64, blue.tally().all as f64);
        let bound = (fit.surprise / 2.0).sqrt() * (in_red.sqrt().recip() + in_blue.sqrt().recip());
        let mut is_alike = |event: usize, of_red: u64, of_blue: u64| {
            let (of_red, of_blue) = (of_red as f64, of_blue as f64);
            if of_blue > 0.0 {
                let gain = (of_red / self.overall[event] + 1.0) / (in_red + 1.0);
                fit.bits += of_blue * gain.log2();
            }
            let gap = of_red / in_red - of_blue / in_blue;
            let share = (of_red + of_blue) / (in_red + in_blue);
            if share * in_red.min(in_blue) >= FREQUENT {
                fit.chi_square += gap * gap / (share * (in_red.recip() + in_blue.recip()));
                fit.events += 1.0;
            }
            in_red == 0.0 || gap.abs() <= bound
        };
        let is_missed = |(letter, edge): (Symbol, &Visits)| {
            edge.all as f64 > bound * in_red && blue.edge(letter).is_none()
        };
        is_alike(self.overall.len() - 1, red.tally().ending, blue.tally().ending)
            && blue.edges().all(|(letter, edge)| {
                is_alike(letter as usize, red.edge(letter).map_or(0, |edge| edge.all), edge.all)
            })
            && (bound >= 1.0 || !red.edges().take(SEARCHED_EDGES).any(is_missed))
    }

    fn is_telling(&self, blue: &Visits, fit: &Fit) -> bool {
        blue.all >= RARE.min(fit.visits.div_ceil(RARE))
    }

    fn score(&self, fit: &Fit) -> Option<f64> {
        // The tail bound of Laurent and Massart.
        let limit = fit.events + 2.0 * (fit.events * fit.surprise).sqrt() + 2.0 * fit.surprise;
        (fit.chi_square <= limit).then_some(fit.bits)
    }
}

register!(Learner Alergia as "alergia" {
    summary: "Merges the states whose frequencies are alike, and keeps their probabilities",
    source: "Carrasco and Oncina 1994",
    example: "alergia(alpha=0.05)",
});
