//! The part of a sample that a search of bounded effort reads, and the count of that effort.

use std::cmp::Reverse;

use gi_core::{Budget, Dfa, Error, Result, Sample, Symbol};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// A letter of the sample, or all of its rarest letters together.
pub(super) type Letter = u8;

/// With a few marks, a set of letters still fits 128 bits.
const MOST_LETTERS: usize = 124;
const LONGEST_WORD: usize = 4096;
const MOST_SYMBOLS: usize = 1 << 18;

pub(super) struct Word {
    pub letters: Vec<Letter>,
    pub positive: bool,
}

/// Distinct words in a random order, which does not depend on their order in the sample.
pub(super) struct Training {
    pub words: Vec<Word>,
    /// The number of letters.
    pub letters: usize,
    /// The letter of each symbol of the sample.
    pub letter_of: Vec<Letter>,
    pub random: ChaCha8Rng,
}

impl Training {
    pub fn new(stage: &str, sample: &Sample, seed: u64, budget: &Budget) -> Result<Self> {
        let (distinct, mut random) = (sample.distinct(), ChaCha8Rng::seed_from_u64(seed));
        let mut chosen: Vec<_> =
            distinct.iter().filter(|one| one.word.len() <= LONGEST_WORD).collect();
        if chosen.is_empty() {
            return Err(Error::learning(
                stage,
                format!("it needs words of at most {LONGEST_WORD} letters"),
            ));
        }
        chosen.shuffle(&mut random);
        let mut symbols = 0;
        chosen.retain(|example| {
            symbols += example.word.len() + 1;
            symbols <= MOST_SYMBOLS
        });
        if chosen.len() < distinct.len() {
            budget.notice(&format!(
                "{stage} read {} of the {} distinct words",
                chosen.len(),
                distinct.len()
            ));
        }

        let mut uses = vec![0; sample.alphabet().len()];
        chosen
            .iter()
            .flat_map(|example| example.word)
            .for_each(|&symbol| uses[symbol as usize] += 1);
        let mut by_use: Vec<usize> = (0..uses.len()).collect();
        by_use.sort_by_key(|&symbol| Reverse(uses[symbol]));
        let mut letter_of = vec![MOST_LETTERS as Letter - 1; uses.len()];
        for (&symbol, letter) in by_use.iter().zip(0..MOST_LETTERS as Letter) {
            letter_of[symbol] = letter;
        }
        if uses.len() > MOST_LETTERS {
            budget.notice(&format!(
                "{stage} treats its {} rarest letters alike",
                uses.len() + 1 - MOST_LETTERS
            ));
        }
        let words = chosen.iter().map(|example| Word {
            letters: example.word.iter().map(|&symbol| letter_of[symbol as usize]).collect(),
            positive: example.positive,
        });
        Ok(Self {
            words: words.collect(),
            letters: uses.len().min(MOST_LETTERS),
            letter_of,
            random,
        })
    }

    /// An automaton over the letters as one over the symbols of the sample.
    pub fn over_symbols(&self, dfa: &Dfa, budget: &Budget) -> Result<Dfa> {
        let widened = Dfa::explore(0, budget, |&state, edges| {
            let follow = |(symbol, &letter)| Some((symbol, dfa.step(state, Symbol::from(letter))?));
            edges.extend((0..).zip(&self.letter_of).filter_map(follow));
            Ok(dfa.is_accepting(state))
        });
        Ok(widened?.minimize())
    }
}

/// A fixed amount of work, so that a search ends at the same place on every machine.
pub(super) struct Work<'a> {
    done: u64,
    allowed: u64,
    budget: &'a Budget,
}

impl<'a> Work<'a> {
    /// Allows `effort` times the `usual` number of steps.
    pub fn new(usual: u64, effort: f64, budget: &'a Budget) -> Self {
        Self { done: 0, allowed: (usual as f64 * effort) as u64, budget }
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.done += steps as u64;
        self.budget.progress("steps", self.done.min(self.allowed), Some(self.allowed));
        self.budget.check()
    }

    pub fn is_spent(&self) -> bool {
        self.done >= self.allowed
    }
}

pub(super) fn check_effort(stage: &str, effort: f64) -> Result<()> {
    let is_sound = effort.is_finite() && effort > 0.0;
    if is_sound { Ok(()) } else { Err(Error::parameter(stage, "effort is a number above 0")) }
}

/// The bits that labels take if each is coded by its share among them.
pub(super) struct Entropy(Vec<f64>);

impl Entropy {
    /// For groups of up to that many words.
    pub fn new(words: usize) -> Self {
        Self((0..=words).map(|count| count as f64 * (count.max(1) as f64).log2()).collect())
    }

    #[inline(always)]
    pub fn bits(&self, [negative, positive]: [usize; 2]) -> f64 {
        self.0[negative + positive] - self.0[negative] - self.0[positive]
    }
}

/// Runs `work` with the processor's widest vectors, as far as it is inlined. The bound makes the
/// closure one that is called directly, and not through a shim that was compiled without them.
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
