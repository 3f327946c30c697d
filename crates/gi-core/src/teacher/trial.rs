//! One hypothesis under test: words go to the oracle in batches until an answer differs.

use super::oracle::answers;
use super::translator::Translator;
use super::{Batch, Oracle};
use crate::{Budget, Error, Result, Symbol};

/// Batches start small, since the words after a counterexample are asked in vain.
const FIRST_BATCH: usize = 4;
const LARGEST_BATCH: usize = 256;

/// Why testing ends early.
pub(super) enum Halt {
    /// The hypothesis is wrong on this word of the user's.
    Refuted(Vec<Symbol>),
    /// It is wrong on this string of the learner's letters, which may encode no word.
    RefutedByLetters(Vec<Symbol>),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Whether the hypothesis accepts a string of the learner's letters.
pub(super) type Judge<'a> = Box<dyn FnMut(&[Symbol]) -> Result<bool> + 'a>;

pub(super) struct Trial<'a> {
    pub translator: &'a mut Translator,
    pub budget: &'a Budget,
    /// The user's words that both the hypothesis and the oracle accepted.
    pub accepted: Batch,
    oracle: &'a mut dyn Oracle,
    judge: Judge<'a>,
    waiting: Batch,
    expected: Vec<bool>,
    batch_size: usize,
}

impl<'a> Trial<'a> {
    pub fn new(
        translator: &'a mut Translator,
        oracle: &'a mut dyn Oracle,
        judge: Judge<'a>,
        budget: &'a Budget,
    ) -> Self {
        let (accepted, waiting, expected) = Default::default();
        let batch_size = FIRST_BATCH;
        Self { translator, budget, accepted, oracle, judge, waiting, expected, batch_size }
    }

    /// Whether the hypothesis accepts a word of the user's.
    pub fn accepts(&mut self, word: &[Symbol]) -> Result<bool> {
        self.translator
            .encode(word, self.budget)?
            .map_or(Ok(false), |letters| (self.judge)(&letters))
    }

    /// Tests a word of the user's.
    pub fn word(&mut self, word: &[Symbol]) -> Result<(), Halt> {
        let expected = self.accepts(word)?;
        self.expect(word, expected)
    }

    /// Tests the word that the learner's `letters` encode, and says whether there is one.
    pub fn letters(&mut self, letters: &[Symbol]) -> Result<bool, Halt> {
        if self.translator.is_plain() {
            let expected = (self.judge)(letters)?;
            return self.expect(letters, expected).map(|()| true);
        }
        let Some(word) = self.translator.decode(letters, self.budget)? else { return Ok(false) };
        let expected = (self.judge)(letters)?;
        self.expect(&word, expected).map(|()| true)
    }

    fn expect(&mut self, word: &[Symbol], expected: bool) -> Result<(), Halt> {
        self.waiting.push(&[word]);
        self.expected.push(expected);
        if self.waiting.len() < self.batch_size {
            return Ok(());
        }
        self.batch_size = (2 * self.batch_size).min(LARGEST_BATCH);
        self.flush()
    }

    /// Asks the words that are waiting.
    pub fn flush(&mut self) -> Result<(), Halt> {
        self.budget.check()?;
        let found = answers(self.oracle, &self.waiting, self.translator.lexer(), self.budget)?;
        let tests = || self.waiting.iter().zip(found.iter().zip(&self.expected));
        let wrong = tests().filter(|(_, (found, expected))| found != expected);
        if let Some((word, _)) = wrong.min_by_key(|(word, _)| word.len()) {
            return Err(Halt::Refuted(word.to_vec()));
        }
        tests().filter(|(_, (found, _))| **found).for_each(|(word, _)| self.accepted.push(&[word]));
        self.waiting.clear();
        self.expected.clear();
        Ok(())
    }
}
