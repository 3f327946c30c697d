//! Membership.

use std::sync::Arc;

use crate::codec::Passage;
use crate::{Budget, Codec, Error, Model, Recognizer, Result, Run, Symbol, Written};

/// A codec forgets the letters that its words brought once it has made this many.
const FORGET_AFTER: usize = 1 << 18;

/// Whether a word is in a model's language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// It is.
    Accept,
    /// It is not.
    Reject,
    /// It is not, for it has a symbol that the model never saw.
    UnknownSymbol,
}

/// A model's codec at work on new words.
#[derive(Debug, Clone)]
pub(super) struct Reader {
    pub codec: Codec,
    pub budget: Budget,
    fresh: Arc<Codec>,
    words: usize,
}

impl Reader {
    pub fn new(fresh: Arc<Codec>, budget: &Budget) -> Self {
        Self { codec: Codec::clone(&fresh), budget: budget.clone(), fresh, words: 0 }
    }

    /// Forgets the letters of earlier words if they are many, and says whether it did.
    #[inline]
    pub fn forget(&mut self) -> bool {
        let size = |codec: &Codec| codec.letters().len() + codec.symbols().len();
        self.words += 1;
        let is_full = self.words.is_multiple_of(64)
            && size(&self.codec) > 2 * size(&self.fresh) + FORGET_AFTER;
        if is_full {
            self.codec = Codec::clone(&self.fresh);
        }
        is_full
    }

    /// The first position of the word just read with a symbol that the model never saw.
    #[inline]
    pub fn unknown_symbol(&self) -> Option<usize> {
        let known = self.fresh.symbols().len();
        let word = if self.codec.symbols().len() > known { self.codec.word() } else { &[] };
        word.iter().position(|&symbol| symbol as usize >= known)
    }

    /// Encodes the word just read, or gives the verdict if it has no encoding.
    #[inline]
    pub fn encode(
        &mut self,
        watch: impl FnMut(Passage<'_>) -> Result<()>,
    ) -> Result<Option<Verdict>> {
        if self.unknown_symbol().is_some() {
            return Ok(Some(Verdict::UnknownSymbol));
        }
        match self.codec.encode_watched(&self.budget, watch) {
            Err(Error::Encode { .. }) => Ok(Some(Verdict::Reject)),
            letters => letters.map(|_| None),
        }
    }
}

/// A model prepared for many words.
pub struct Checker {
    pub(super) reader: Reader,
    pub(super) recognizer: Recognizer,
}

impl Checker {
    /// The verdict on a written word.
    #[inline]
    pub fn check<'a>(&mut self, word: impl Into<Written<'a>>) -> Result<Verdict> {
        self.reader.forget();
        self.reader.codec.read(word.into());
        self.judge()
    }

    /// The verdict on a word over the model's own [`symbols`](Model::symbols).
    pub fn check_symbols(&mut self, word: &[Symbol]) -> Result<Verdict> {
        self.reader.forget();
        if word.iter().any(|&symbol| symbol as usize >= self.reader.fresh.symbols().len()) {
            return Ok(Verdict::UnknownSymbol);
        }
        self.reader.codec.load(word);
        self.judge()
    }

    #[inline]
    fn judge(&mut self) -> Result<Verdict> {
        let Self { reader, recognizer } = self;
        reader.budget.check_every(reader.words)?;
        if let Some(verdict) = reader.encode(|_| Ok(()))? {
            return Ok(verdict);
        }
        let run = recognizer(reader.codec.encoding(), &reader.budget)?;
        Ok(if run == Run::Accepted { Verdict::Accept } else { Verdict::Reject })
    }
}

impl std::fmt::Debug for Checker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checker").finish_non_exhaustive()
    }
}

impl Model {
    /// Prepares to check many words within `budget`.
    pub fn checker(&self, budget: &Budget) -> Checker {
        let recognizer = self.hypothesis.language().recognizer();
        Checker { reader: Reader::new(self.codec.clone(), budget), recognizer }
    }

    /// Whether `word` is in the language. It fails only where parsing outgrows the default budget.
    pub fn accepts<'a>(&self, word: impl Into<Written<'a>>) -> Result<bool> {
        let idle = self.idle_checkers.lock().ok().and_then(|mut idle| idle.pop());
        let mut checker = idle.unwrap_or_else(|| self.checker(&Budget::default()));
        let verdict = checker.check(word)?;
        if let Ok(mut idle) = self.idle_checkers.lock() {
            idle.push(checker);
        }
        Ok(verdict == Verdict::Accept)
    }
}
