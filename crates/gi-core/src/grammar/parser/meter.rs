//! The limits on parsing one word.

use crate::{Budget, Effort, Error, Result, Symbol};

const STEPS: &str = "steps to parse a word";

/// A step is about one item of Earley's method. These take five to ten seconds.
const MOST_STEPS: usize = 1_000_000_000;
const STEPS_PER_SYMBOL: usize = 40;

/// A long word may hold more, up to the second amount.
const MEGABYTES: usize = 800;
const MOST_MEGABYTES: usize = 1200;
const SYMBOLS_PER_MEGABYTE: usize = 2500;

/// The work that `word` may take.
pub(super) fn effort<'a>(word: &[Symbol], budget: &'a Budget) -> Effort<'a> {
    Effort::new(budget, STEPS, MOST_STEPS + STEPS_PER_SYMBOL * word.len())
}

/// The steps that take as long as that many `multiplications` in a table.
pub(super) fn steps_for(multiplications: f64) -> usize {
    (multiplications / 24.0) as usize
}

/// Fails if the parse of a word of that `length` may not hold that many `bytes`.
#[inline]
pub(super) fn check_memory(bytes: usize, length: usize, budget: &Budget) -> Result<()> {
    let megabytes = (MEGABYTES + length / SYMBOLS_PER_MEGABYTE).min(MOST_MEGABYTES);
    budget.check_memory_of("MB to parse a word", bytes, megabytes)
}

/// The steps after which one method gives way to another.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub steps: usize,
    /// Each symbol that is read allows this many more.
    pub per_symbol: usize,
}

impl Patience {
    pub const ENDLESS: Self = Self { steps: usize::MAX, per_symbol: 0 };
}

/// Counts the work and the memory of one method on one word.
pub(super) struct Meter<'a, 'b> {
    pub effort: &'a mut Effort<'b>,
    patience: Patience,
    length: usize,
}

impl<'a, 'b> Meter<'a, 'b> {
    pub fn new(effort: &'a mut Effort<'b>, word: &[Symbol], patience: Patience) -> Self {
        Self { effort, patience, length: word.len() }
    }

    /// Counts `steps` more, and fails once the patience or the effort is at an end.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        let left = self.patience.steps;
        self.patience.steps =
            left.checked_sub(steps).ok_or(Error::TooLarge { what: STEPS, limit: left })?;
        self.effort.spend(steps)
    }

    #[inline]
    pub fn read_symbol(&mut self) {
        self.patience.steps += self.patience.per_symbol;
    }

    /// Fails if that many `bytes` are too many to hold.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<()> {
        check_memory(bytes, self.length, self.effort.budget())
    }
}
