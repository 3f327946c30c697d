//! Counting, timing and limiting the questions that reach an oracle.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::{Batch, Oracle, Reply};
use crate::{Budget, Error, Lexer, Result};

/// What the teacher has done so far.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub words: Cell<usize>,
    symbols: Cell<usize>,
    pub time: Cell<Duration>,
}

impl Tally {
    /// Runs `work` on the teacher's clock. Calls may nest.
    pub fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        let (before, start) = (self.time.get(), Instant::now());
        let result = work();
        self.time.set(before + start.elapsed());
        result
    }
}

pub(super) fn check_symbols(symbols: usize, limit: usize) -> Result<()> {
    if symbols > limit {
        Err(Error::TooLarge { what: "symbols in queries", limit })
    } else {
        Ok(())
    }
}

/// An oracle that keeps a tally, and refuses a batch that would take it past a limit.
pub(super) struct Counted<'a> {
    pub oracle: &'a mut dyn Oracle,
    pub tally: &'a Tally,
    pub max_words: usize,
    pub max_symbols: usize,
}

impl Oracle for Counted<'_> {
    fn answer(
        &mut self,
        words: &Batch,
        lexer: &Lexer,
        budget: &Budget,
        reply: Reply<'_>,
    ) -> Result<()> {
        let tally = self.tally;
        if tally.words.get() + words.len() > self.max_words {
            return Err(Error::TooLarge { what: "membership queries", limit: self.max_words });
        }
        tally.symbols.set(tally.symbols.get() + words.total_length());
        check_symbols(tally.symbols.get(), self.max_symbols)?;
        let mut counting = |index, answer| {
            tally.words.set(tally.words.get() + 1);
            reply(index, answer)
        };
        tally.timed(|| self.oracle.answer(words, lexer, budget, &mut counting))
    }
}
