//! The part of a sample that a search of bounded effort reads.

use std::cmp::Reverse;

use gi_core::{Budget, Dfa, Error, Example, Result, Sample, Symbol};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// A letter of the sample, or all of its rarest letters together.
pub(super) type Letter = u8;

/// With a few marks, a set of letters still fits 128 bits.
const MOST_LETTERS: usize = 124;

/// Words are read until there are this many symbols and this many words, or the most symbols.
const ENOUGH_SYMBOLS: usize = 1 << 18;
const ENOUGH_WORDS: usize = 512;
const MOST_SYMBOLS: usize = 1 << 24;

/// A longer word is left out if it is also this many times the median, since its one label would
/// take the effort of many.
const ALWAYS_READ: usize = 4096;
const OUTLIER: usize = 16;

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
        budget.check()?;
        let (distinct, mut random) = (sample.distinct(), ChaCha8Rng::seed_from_u64(seed));
        let chosen = choose(&distinct, &mut random);
        if chosen.is_empty() {
            return Err(Error::learning(
                stage,
                format!("it needs words of under {MOST_SYMBOLS} letters"),
            ));
        }
        if chosen.len() < distinct.len() {
            budget.notice(&format!(
                "{stage} read {} of the {} distinct words",
                chosen.len(),
                distinct.len()
            ));
        }

        let symbols = sample.alphabet().len();
        if symbols > MOST_LETTERS {
            let rarest = symbols + 1 - MOST_LETTERS;
            budget.notice(&format!("{stage} treats its {rarest} rarest letters alike"));
        }
        let letter_of = letters_by_use(&chosen, symbols);
        let words = chosen.iter().map(|example| Word {
            letters: example.word.iter().map(|&symbol| letter_of[symbol as usize]).collect(),
            positive: example.positive,
        });
        Ok(Self { words: words.collect(), letters: symbols.min(MOST_LETTERS), letter_of, random })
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

/// Some of the `distinct` words, which come shortest first, in a random order.
fn choose<'a>(distinct: &'a Sample, random: &mut ChaCha8Rng) -> Vec<Example<'a>> {
    let median = distinct.iter().nth(distinct.len() / 2).map_or(0, |one| one.word.len());
    let longest = (OUTLIER * median).clamp(ALWAYS_READ, MOST_SYMBOLS - 1);
    let mut chosen: Vec<_> = distinct.iter().filter(|one| one.word.len() <= longest).collect();
    chosen.shuffle(random);
    let mut symbols = 0;
    let too_many = chosen.iter().enumerate().position(|(words, example)| {
        symbols += example.word.len() + 1;
        symbols > if words < ENOUGH_WORDS { MOST_SYMBOLS } else { ENOUGH_SYMBOLS }
    });
    chosen.truncate(too_many.unwrap_or(usize::MAX));
    chosen
}

/// The letter of each of that many symbols: 0 for the most used, and so on.
fn letters_by_use(examples: &[Example<'_>], symbols: usize) -> Vec<Letter> {
    let mut uses = vec![0; symbols];
    examples.iter().flat_map(|example| example.word).for_each(|&symbol| uses[symbol as usize] += 1);
    let mut by_use: Vec<usize> = (0..symbols).collect();
    by_use.sort_by_key(|&symbol| Reverse(uses[symbol]));
    let mut letter_of = vec![MOST_LETTERS as Letter - 1; symbols];
    for (&symbol, letter) in by_use.iter().zip(0..MOST_LETTERS as Letter) {
        letter_of[symbol] = letter;
    }
    letter_of
}
