//! Tests over the user's own symbols, for any kind of hypothesis. Only these can bring letters
//! that the learner has not met, or show that the transforms hide a difference.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::trial::{Halt, Trial};
use crate::{Error, Model, Result, Symbol, random_word, words_where};

/// Tests all words, length by length up to `max_length`, while they number at most `count`.
/// Returns the first length that was left out.
pub(super) fn short_words(
    count: usize,
    max_length: usize,
    trial: &mut Trial,
) -> Result<usize, Halt> {
    let (symbols, mut left) = (trial.translator.lexer().alphabet().len(), count);
    let mut length = 0;
    while length <= max_length
        && let Some(rest) = left.checked_sub(symbols.saturating_pow(length as u32))
    {
        for word in words_where(length, symbols, usize::MAX, trial.budget, |_| Ok(true))? {
            trial.word(&word)?;
        }
        (left, length) = (rest, length + 1);
    }
    trial.flush().map(|()| length)
}

/// Tests up to `count` words of `model`, as many of each length up to `max_length`.
pub(super) fn drawn_words(
    model: &Model,
    count: usize,
    max_length: usize,
    random: &mut impl Rng,
    trial: &mut Trial,
) -> Result<usize, Halt> {
    let asked = model.symbols().translate_into(&mut trial.translator.lexer().alphabet().clone());
    // Where long words are too hard to find, the shorter ones have to do.
    let Some(mut words) = unless_too_large(model.words(trial.budget))? else { return Ok(0) };
    let (longest, mut tested) = (max_length.min(count), 0);
    'lengths: for length in 0..=longest {
        for _ in 0..count / longest.saturating_add(1) {
            let Some(drawn) = unless_too_large(words.draw(length, random))? else { break 'lengths };
            let Some(word) = drawn else { break };
            trial.word(&word.iter().map(|&symbol| asked[symbol as usize]).collect::<Vec<_>>())?;
            tested += 1;
        }
    }
    trial.flush().map(|()| tested)
}

fn unless_too_large<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::TooLarge { .. }) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Tests `count` mutants of the words that were accepted so far, or random words if there are none.
pub(super) fn mutants(
    count: usize,
    max_length: usize,
    random: &mut impl Rng,
    trial: &mut Trial,
) -> Result<usize, Halt> {
    let symbols = trial.translator.lexer().alphabet().len();
    let accepted = std::mem::take(&mut trial.accepted);
    let mut parents: Vec<&[Symbol]> = accepted.iter().collect();
    parents.sort_unstable_by_key(|word| (word.len(), *word));
    parents.dedup();
    for round in 0..count {
        // A hypothesis that only counts up to some number fails just beyond its longest words.
        let parent = if round % 4 == 0 { parents.last() } else { parents.choose(random) };
        let mut word = match parent {
            Some(parent) => parent.to_vec(),
            None => {
                let length = random.random_range(0..=max_length.min(count));
                random_word(length, symbols, random).unwrap_or_default()
            }
        };
        let edit = *Edit::ALL.choose(random).unwrap_or(&Edit::Insert);
        for _ in 0..random.random_range(1..=edit.most_repeats()) {
            edit.apply(&mut word, random.random_range(0..symbols as Symbol), random);
        }
        trial.word(&word)?;
    }
    trial.flush().map(|()| count)
}

#[derive(Clone, Copy)]
enum Edit {
    Insert,
    Delete,
    Replace,
    ReplaceEverywhere,
    Swap,
    RepeatSymbol,
    RepeatFactor,
    /// Lengthens one run of a symbol, and all that are at least as long.
    StretchRuns,
}

impl Edit {
    const ALL: [Self; 8] = {
        use Edit::*;
        [Insert, Delete, Replace, ReplaceEverywhere, Swap, RepeatSymbol, RepeatFactor, StretchRuns]
    };

    /// How often it may be made in one mutant. Each stretch can double the word.
    fn most_repeats(self) -> usize {
        if matches!(self, Self::StretchRuns) { 1 } else { 4 }
    }

    fn apply(self, word: &mut Vec<Symbol>, new: Symbol, random: &mut impl Rng) {
        if word.is_empty() {
            return word.push(new);
        }
        let at = random.random_range(0..word.len());
        let (old, end) = (word[at], random.random_range(at..word.len()));
        match self {
            Self::Insert => word.insert(at + usize::from(random.random::<bool>()), new),
            Self::Delete => drop(word.remove(at)),
            Self::Replace => word[at] = new,
            Self::ReplaceEverywhere => {
                word.iter_mut().filter(|symbol| **symbol == old).for_each(|symbol| *symbol = new);
            }
            Self::Swap => word.swap(at, end),
            Self::RepeatSymbol => word.insert(at, old),
            Self::RepeatFactor => {
                let factor = word[at..=end.min(at + 7)].to_vec();
                word.splice(at..at, factor);
            }
            Self::StretchRuns => {
                let runs: Vec<_> = word.chunk_by(Symbol::eq).collect();
                let least = runs[at % runs.len()].len();
                let stretched = runs.iter().flat_map(|run| {
                    std::iter::repeat_n(run[0], run.len() + usize::from(run.len() >= least))
                });
                *word = stretched.collect();
            }
        }
    }
}
