//! Listing, counting and drawing the words of a model.

use num_bigint::BigUint;
use rand::{Rng, RngCore};

use super::grammar::Carried;
use crate::hypothesis::random_word;
use crate::step::Step;
use crate::{
    Budget, Census, Checker, Codec, Effort, Error, Family, Model, Result, Sampler, Symbol, Verdict,
    words_where,
};

/// How often a word is guessed, where words cannot be drawn directly, before they are listed.
const GUESSES: usize = 2000;

/// The letters that listing the words of many lengths may copy, unless time is limited.
const LISTING_STEPS: usize = 500_000_000;

/// A draw by probabilities starts anew after this many rules.
const DRAWN_STEPS: usize = 1 << 20;

/// A free draw takes its length from this many of the shortest that have words.
const SHORT_LENGTHS: usize = 12;

/// Where the words cannot be counted, the search for a length that has one stops here.
const SEARCHED_LENGTH: usize = 64;

/// What a letter of a word takes while the word is drawn, checked and written.
const LETTER_BYTES: usize = 32;

/// The words of a model, over its [`symbols`](Model::symbols).
#[derive(Debug)]
pub struct Words<'a> {
    model: &'a Model,
    budget: Budget,
    codec: Codec,
    checker: Checker,
    /// The hypothesis as a grammar, carried back as far as it goes.
    census: Option<Census>,
    /// The same, where it has probabilities and words are drawn by them.
    weighted: Option<Sampler>,
    /// The steps in front of the census, or else of the hypothesis.
    steps: usize,
    short_lengths: Option<Vec<usize>>,
}

impl Model {
    /// Prepares to list and count the words, and to draw them evenly at each length. An ambiguous
    /// grammar draws evenly among its derivations.
    pub fn words(&self, budget: &Budget) -> Result<Words<'_>> {
        let carried = self.carried(0, true, budget)?;
        let plain = |one: Carried| match one.grammar.is_weighted() {
            // Rules of probability 0 have to go while they can still be told.
            true => Ok(Carried { grammar: one.grammar.trimmed()?.unweighted(), ..one }),
            false => Ok(one),
        };
        Words::new(self, carried.map(plain).transpose()?, budget)
    }

    /// The same, but to draw them by their unsmoothed probabilities where the model has any.
    pub fn likely_words(&self, budget: &Budget) -> Result<Words<'_>> {
        Words::new(self, self.carried(0, !self.is_weighted(), budget)?, budget)
    }
}

impl<'a> Words<'a> {
    fn new(model: &'a Model, carried: Option<Carried>, budget: &Budget) -> Result<Self> {
        let (codec, grammar, steps) = match carried {
            Some(Carried { codec, grammar, steps: 0 }) => {
                (codec, Some(model.over_own_symbols(grammar)?), 0)
            }
            Some(Carried { codec, grammar, steps }) => (codec, Some(grammar), steps),
            None => (model.complete_codec(budget)?, None, model.codec.steps().len()),
        };
        let weighted = grammar.as_ref().filter(|one| one.is_weighted());
        let weighted =
            weighted.map(|one| one.clone().trimmed()?.normalized(budget).map(Sampler::new));
        let census = grammar.map(|grammar| Census::new(grammar, budget)).transpose()?;
        let (checker, budget) = (model.checker(budget), budget.clone());
        Ok(Self {
            model,
            budget,
            codec,
            checker,
            census,
            weighted: weighted.transpose()?,
            steps,
            short_lengths: None,
        })
    }

    /// The census, where its words and the model's correspond one to one, length by length.
    fn exact_census(&mut self) -> Option<&mut Census> {
        let only_permutes = self.codec.steps()[..self.steps].iter().all(Step::only_moves_letters);
        self.census.as_mut().filter(|_| only_permutes)
    }

    /// The length of the longest word, if the language is known to be finite.
    pub fn longest(&mut self) -> Option<usize> {
        self.exact_census()?.longest()
    }

    /// The length that words of `length` have behind the remaining steps, if that is one length.
    fn inner_length(&self, length: usize) -> Option<usize> {
        self.codec.steps()[..self.steps]
            .iter()
            .try_fold(length, |length, step| step.encoded_length(length))
    }

    /// The word behind `letters`, if it has that length and is in the language.
    fn decode(&mut self, letters: &[Symbol], length: Option<usize>) -> Result<Option<Vec<Symbol>>> {
        let word = match self.codec.decode_after(self.steps, letters, &self.budget) {
            Err(Error::Decode { .. }) => return Ok(None),
            word => word?,
        };
        let is_word =
            self.exact_census().is_some() || self.checker.check_symbols(&word)? == Verdict::Accept;
        Ok(Some(word).filter(|word| is_word && length.is_none_or(|length| word.len() == length)))
    }

    /// The words of that length in order, or any `limit` of them if there are more.
    pub fn of_length(&mut self, length: usize, limit: usize) -> Result<Vec<Vec<Symbol>>> {
        let budget = self.budget.clone();
        let Some(inner) = self.inner_length(length) else {
            let accepts =
                |word: &[Symbol]| Ok(self.checker.check_symbols(word)? == Verdict::Accept);
            return words_where(length, self.model.symbols().len(), limit, &budget, accepts);
        };
        // Some candidates may encode no word, so more may be needed.
        let mut wanted = limit;
        loop {
            let candidates = match &mut self.census {
                Some(census) => census.words(inner, wanted, &budget)?,
                None => self.model.hypothesis.language().words(
                    inner,
                    self.codec.letters().len(),
                    wanted,
                    &budget,
                )?,
            };
            let decoded =
                candidates.iter().filter_map(|one| self.decode(one, Some(length)).transpose());
            let mut words = decoded.take(limit).collect::<Result<Vec<_>>>()?;
            if words.len() == limit || candidates.len() < wanted {
                words.sort_unstable();
                return Ok(words);
            }
            wanted = wanted.saturating_mul(4);
        }
    }

    /// What a question may spend on listing the words of one length after another.
    pub(super) fn listing_effort(budget: &Budget) -> Effort<'_> {
        Effort::new(budget, "steps of listing words", LISTING_STEPS)
    }

    /// [`of_length`](Self::of_length), at the cost of the words and of the parts that they are built from.
    pub(super) fn of_one_of_many_lengths(
        &mut self,
        length: usize,
        limit: usize,
        effort: &mut Effort<'_>,
    ) -> Result<Vec<Vec<Symbol>>> {
        let words = self.of_length(length, limit)?;
        effort.spend(length.saturating_mul(length + words.len()) + 1)?;
        Ok(words)
    }

    /// The number of words, not of derivations, of each length in `lengths`.
    pub fn counts(&mut self, lengths: std::ops::RangeInclusive<usize>) -> Result<Vec<BigUint>> {
        let budget = self.budget.clone();
        let is_unambiguous = self.model.hypothesis.language().family() == Family::Regular
            && self.weighted.is_none()
            && !self.codec.steps().iter().any(|step| matches!(step, Step::Opaque(_)));
        match self.exact_census().filter(|_| is_unambiguous) {
            Some(census) => Ok(census.counts(*lengths.end(), &budget)?.split_off(*lengths.start())),
            None => {
                let mut effort = Self::listing_effort(&budget);
                let count = |length| self.of_one_of_many_lengths(length, usize::MAX, &mut effort);
                lengths.map(count).map(|words| Ok(words?.len().into())).collect()
            }
        }
    }

    /// The base-2 logarithm of the number of words of that length, where a grammar gives it
    /// without listing them. An ambiguous grammar counts derivations.
    pub fn log2_count(&mut self, length: usize) -> Result<Option<f64>> {
        let budget = self.budget.clone();
        self.exact_census().map(|census| census.log2_count(length, &budget)).transpose()
    }

    /// A word of that length, if there is one.
    pub fn draw(&mut self, length: usize, random: &mut dyn RngCore) -> Result<Option<Vec<Symbol>>> {
        self.budget.check_memory("MB for a word", length.saturating_mul(LETTER_BYTES))?;
        let (language, inner) = (self.model.hypothesis.language(), self.inner_length(length));
        for _ in 0..GUESSES {
            self.budget.check()?;
            let word = match (inner, &mut self.census) {
                (Some(inner), Some(census)) => match census.draw(inner, random, &self.budget)? {
                    Some(letters) => self.decode(&letters, Some(length))?,
                    None => return Ok(None),
                },
                (Some(inner), None) => {
                    match language.guess(inner, self.codec.letters().len(), random) {
                        Some(letters) => self.decode(&letters, Some(length))?,
                        None => break,
                    }
                }
                (None, _) => match random_word(length, self.model.symbols().len(), random) {
                    Some(word) if self.checker.check_symbols(&word)? == Verdict::Accept => {
                        Some(word)
                    }
                    _ => None,
                },
            };
            if word.is_some() {
                return Ok(word);
            }
        }
        let mut words = self.of_length(length, GUESSES)?;
        Ok((!words.is_empty()).then(|| words.swap_remove(random.random_range(0..words.len()))))
    }

    /// A word of any length: by its probability, or else of one of the shortest lengths.
    pub fn draw_any(&mut self, random: &mut dyn RngCore) -> Result<Option<Vec<Symbol>>> {
        for _ in 0..self.weighted.as_ref().map_or(0, |_| GUESSES) {
            self.budget.check()?;
            let drawn =
                self.weighted.as_ref().and_then(|sampler| sampler.draw(random, DRAWN_STEPS));
            if let Some(word) = drawn.map_or(Ok(None), |drawn| self.decode(&drawn.word, None))? {
                return Ok(Some(word));
            }
        }
        if self.short_lengths.is_none() {
            self.short_lengths = Some(self.find_short_lengths()?);
        }
        match self.short_lengths.as_deref().unwrap_or_default() {
            [] => Ok(None),
            lengths => self.draw(lengths[random.random_range(0..lengths.len())], random),
        }
    }

    fn find_short_lengths(&mut self) -> Result<Vec<usize>> {
        let bound =
            if self.exact_census().is_some() { self.longest() } else { Some(SEARCHED_LENGTH) };
        let mut lengths = Vec::new();
        for length in 0..=bound.unwrap_or(usize::MAX) {
            let counted = self.log2_count(length).map(|log| log.map(|log| log > f64::NEG_INFINITY));
            match counted.transpose().unwrap_or_else(|| Ok(!self.of_length(length, 1)?.is_empty()))
            {
                Ok(has_words) => lengths.extend(has_words.then_some(length)),
                Err(Error::TooLarge { .. }) if !lengths.is_empty() => break,
                Err(error) => return Err(error),
            }
            if lengths.len() == SHORT_LENGTHS {
                break;
            }
        }
        Ok(lengths)
    }
}
