//! A fixed amount of work, so that a search stops at the same point on every machine.

use crate::{Budget, Error, Result};

/// The clock is read once in this many steps.
const STEPS_PER_CHECK: usize = 1 << 16;

/// Counts the steps of a search that can blow up.
#[derive(Debug)]
pub struct Effort<'a> {
    budget: &'a Budget,
    what: &'static str,
    limit: usize,
    spent: usize,
    next_check: usize,
}

impl<'a> Effort<'a> {
    /// Allows `limit` steps, which a refusal calls `what`, unless `budget` has a time limit.
    pub fn new(budget: &'a Budget, what: &'static str, limit: usize) -> Self {
        Self::fixed(budget, what, if budget.is_timed() { usize::MAX } else { limit })
    }

    /// Allows `limit` steps, even if `budget` has time for more.
    pub fn fixed(budget: &'a Budget, what: &'static str, limit: usize) -> Self {
        Self { budget, what, limit, spent: 0, next_check: STEPS_PER_CHECK }
    }

    /// The budget that it checks.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The steps so far.
    pub(crate) fn spent(&self) -> usize {
        self.spent
    }

    /// Counts `steps` more, and fails if they are too many or the budget has run out.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > self.limit {
            return Err(Error::TooLarge { what: self.what, limit: self.limit });
        }
        if self.spent >= self.next_check {
            self.next_check = self.spent.saturating_add(STEPS_PER_CHECK);
            self.budget.check()?;
        }
        Ok(())
    }
}
