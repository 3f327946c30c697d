//! The merge test of ALERGIA: whether two states have like frequencies.

use gi_core::{Sample, Symbol};

use super::{Criterion, Outgoing, PrefixCounts};

/// A state with fewer visits than this, and fewer than this part of the blue state's, is not tested.
const RARE: u64 = 32;

/// An event enters Pearson's statistic if both states should show it this often.
const FREQUENT: f64 = 3.0;

/// How many edges of a red state are searched for a frequent letter that the blue state lacks.
const SEARCHED_EDGES: usize = 256;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Visits {
    pub all: u64,
    pub ending: u64,
}

#[derive(Default)]
pub(super) struct Fit {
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

pub(super) struct Hoeffding {
    alpha: f64,
    /// The share of each letter among all events, and last that of ending.
    overall: Vec<f64>,
}

impl Hoeffding {
    pub fn new(alpha: f64, sample: &Sample) -> Self {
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
