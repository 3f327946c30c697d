//! The evidence for a merge where each label is wrong with some small chance.
//!
//! Each distinct word casts one vote, for the label that it has more often, and a state takes the
//! label of its majority. A merge scores the log-likelihood ratio of "these states have one label"
//! against "each has its own". It fails if that is negative, if it drops steeply over any stretch
//! of the fold, or if more pairs of states disagree than wrong labels would explain.

use gi_core::{Result, Sample, Symbol};

use super::{Criterion, PrefixCounts};

/// A merge is given up once its evidence is this many bits below its peak, and one more for each
/// doubling of that peak, since a long fold has more chances of bad luck.
const GIVE_UP: f64 = 14.0;

/// How many standard deviations more disagreement than expected are put down to chance.
const DEVIATIONS: f64 = 4.0;

/// Votes beyond this lead make a label no surer.
const SURE: i32 = 16;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Votes {
    /// Votes to accept, less votes to reject.
    lead: i32,
    words: u32,
    live: bool,
}

impl Votes {
    pub fn accepts(&self) -> bool {
        self.lead > 0
    }
}

/// What pairs of states say of a merge.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Verdict {
    bits: f64,
    disagreements: f64,
    expected: f64,
}

/// The verdicts so far, added up.
#[derive(Default)]
pub(super) struct Balance {
    sum: Verdict,
    peak_bits: f64,
}

pub(super) struct Tolerant {
    /// For each two leads from `-SURE` to `SURE`.
    verdicts: Vec<Verdict>,
}

impl Tolerant {
    pub fn new(tolerance: f64, sample: &Sample) -> Self {
        let odds =
            (sample.positives().count() + 1) as f64 / (sample.negatives().count() + 1) as f64;
        let prior = odds / (1.0 + odds);
        // The log odds that one vote adds, capped so that the sum of all stays a finite float.
        let vote = ((1.0 - tolerance) / tolerance).ln().min(20.0);
        let logistic = |log_odds: f64| 1.0 / (1.0 + (-log_odds).exp());
        let chances = |lead: i32| {
            let log_odds = odds.ln() + f64::from(lead) * vote;
            (logistic(log_odds), logistic(-log_odds))
        };
        let wrong = |lead: i32| logistic(-f64::from(lead.abs()) * vote);
        let verdict = |red: i32, blue: i32| {
            if red == 0 || blue == 0 {
                return Verdict::default();
            }
            let ((red_yes, red_no), (blue_yes, blue_no)) = (chances(red), chances(blue));
            Verdict {
                bits: (red_yes * blue_yes / prior + red_no * blue_no / (1.0 - prior)).log2(),
                disagreements: f64::from(red.signum() != blue.signum()),
                expected: wrong(red) + wrong(blue) - 2.0 * wrong(red) * wrong(blue),
            }
        };
        let row = |red| (-SURE..=SURE).map(move |blue| verdict(red, blue));
        Self { verdicts: (-SURE..=SURE).flat_map(row).collect() }
    }
}

impl Criterion for Tolerant {
    type Tally = Votes;
    type Evidence = Balance;

    const FAILS_FOR_GOOD: bool = false;

    fn tally(&self, prefix: &PrefixCounts) -> Votes {
        let lead = prefix.accepted.cmp(&prefix.rejected) as i32;
        Votes { lead, words: prefix.words, live: prefix.positives > 0 }
    }

    fn join(&self, red: &mut Votes, blue: &Votes) {
        red.lead += blue.lead;
        red.words += blue.words;
        red.live |= blue.live;
    }

    fn priority(&self, blue: &Votes) -> Option<u64> {
        blue.live.then_some(blue.words.into())
    }

    fn compare(&self, red: &Votes, blue: &Votes, balance: &mut Balance) -> bool {
        let Balance { sum, peak_bits } = balance;
        let index = |votes: &Votes| (votes.lead.clamp(-SURE, SURE) + SURE) as usize;
        let verdict = &self.verdicts[index(red) * (2 * SURE as usize + 1) + index(blue)];
        sum.bits += verdict.bits;
        sum.disagreements += verdict.disagreements;
        sum.expected += verdict.expected;
        *peak_bits = peak_bits.max(sum.bits);
        let excess = *peak_bits - sum.bits - GIVE_UP;
        excess < 0.0 || excess < (*peak_bits + 1.0).log2()
    }

    fn score(&self, Balance { sum, .. }: &Balance) -> Option<f64> {
        let explained = sum.expected + DEVIATIONS * sum.expected.sqrt() + 1.0;
        (sum.bits >= 0.0 && sum.disagreements <= explained).then_some(sum.bits)
    }

    fn on_conflict(&self, _: &[Symbol], _: &Sample) -> Result<()> {
        Ok(())
    }
}
