//! Evidence from the letters that positive words go on with.
//!
//! Where each state allows few letters, as in the traces of a program, two states that go on alike
//! are likely the same even if no labels meet (Heule and Verwer). Each edge of a positive word under
//! the blue state scores the logarithm of how much likelier the red side makes its letter than the
//! sample as a whole does; each equal label scores a bit. A merge with a negative sum is not made.

use gi_core::{Sample, Symbol};
use rustc_hash::FxHashMap;

use super::marks::Marks;
use super::{Criterion, PrefixCounts, Step};

/// Letters are taken to depend on states if the letter before saves this many bits on each.
const LEAST_SAVING: f64 = 0.01;

/// The words of a state may have come by other edges, so one edge is credited with at most this
/// share of the words before it.
const LARGEST_SHARE: f64 = 0.5;

/// A state weighs as much as the positive words through it. Each must have the count 1.
pub(super) struct Paths {
    /// The share of each letter among the letters and ends of the positive words.
    shares: Vec<f64>,
}

impl Paths {
    /// The criterion for these `distinct` words, unless their letters hardly depend on those before.
    pub fn if_telling(distinct: &Sample) -> Option<Self> {
        let mut counts = vec![0.0; distinct.alphabet().len()];
        let letters = distinct.positives().flat_map(|example| example.word);
        letters.for_each(|&letter| counts[letter as usize] += 1.0);
        let length: f64 = counts.iter().sum();
        let events = length + distinct.positives().count() as f64;
        let paths = Self { shares: counts.iter().map(|count| count / events).collect() };

        // Each letter is predicted from the pairs so far. As no end is, the shares are scaled up.
        let (mut pairs, mut firsts) = (FxHashMap::default(), vec![0.0; counts.len()]);
        let mut saved = 0.0;
        for pair in distinct.positives().flat_map(|example| example.word.windows(2)) {
            let (seen, among) =
                (pairs.entry((pair[0], pair[1])).or_insert(0.0), &mut firsts[pair[0] as usize]);
            saved += paths.bits(pair[1], *seen * length / events, *among);
            (*seen, *among) = (*seen + 1.0, *among + 1.0);
        }
        (saved > LEAST_SAVING * length).then_some(paths)
    }

    /// The bits saved on `letter` by knowing that it was `seen` that often `among` so many events.
    fn bits(&self, letter: Symbol, seen: f64, among: f64) -> f64 {
        ((seen / self.shares[letter as usize] + 1.0) / (among + 1.0)).log2()
    }
}

impl Criterion for Paths {
    type Tally = Marks;
    type Evidence = f64;

    fn tally(&self, prefix: &PrefixCounts) -> Marks {
        Marks::new(prefix, prefix.positives as u32)
    }

    fn join(&self, red: &mut Marks, blue: &Marks) {
        *red = red.plus(*blue);
    }

    fn priority(&self, blue: &Marks) -> Option<u64> {
        blue.live_weight()
    }

    fn compare(&self, red: &Marks, blue: &Marks, bits: &mut f64) -> bool {
        *bits += f64::from(red.shares_label(*blue));
        red.fits(*blue)
    }

    fn compare_step(&self, step: Step<'_, Marks>, bits: &mut f64) {
        let words = |state: &Marks| state.live_weight().unwrap_or(0);
        if words(step.blue) > 0 {
            let among = words(step.from).saturating_sub(words(step.blue)) as f64;
            let seen = (step.red.map_or(0, words) as f64).min(LARGEST_SHARE * among);
            *bits += self.bits(step.letter, seen, among);
        }
    }

    fn score(&self, &bits: &f64) -> Option<f64> {
        (bits >= 0.0).then_some(bits)
    }
}
