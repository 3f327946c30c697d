//! A fixed amount of work, so that a search which is cut short still repeats.

use gi_core::{Budget, Error, Result};

/// A step is about one rule tried at one position of a word. These take a few seconds.
const DEFAULT_STEPS: usize = 500_000_000;

pub(super) struct Effort<'a> {
    pub budget: &'a Budget,
    limit: usize,
    spent: usize,
    calls: usize,
}

impl<'a> Effort<'a> {
    /// That many `steps`. Without them a time limit of the budget is the only one, if it has one.
    pub fn new(steps: Option<usize>, budget: &'a Budget) -> Self {
        let limit = steps.unwrap_or(if budget.is_timed() { usize::MAX } else { DEFAULT_STEPS });
        Self { budget, limit, spent: 0, calls: 0 }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.budget.check_every(self.calls)?;
        self.calls += 1;
        self.spent = self.spent.saturating_add(steps);
        if self.spent > self.limit {
            return Err(Error::TooLarge { what: "steps of effort", limit: self.limit });
        }
        Ok(())
    }
}

/// The limit that a search met, after which its findings still stand. Other errors stay errors.
pub(super) fn limit_met(outcome: Result<()>) -> Result<Option<Error>> {
    match outcome {
        Err(limit @ (Error::TooLarge { .. } | Error::OutOfTime { .. })) => Ok(Some(limit)),
        outcome => outcome.map(|()| None),
    }
}
