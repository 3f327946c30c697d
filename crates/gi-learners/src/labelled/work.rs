//! The effort of a search that ends with its best result so far.

use gi_core::{Budget, Error, Result};

/// An effort of 1 takes a second or two, so this is minutes.
const MOST_EFFORT: f64 = 100.0;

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

    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.done)
    }

    pub fn is_spent(&self) -> bool {
        self.done >= self.allowed
    }
}

pub(super) fn check_effort(stage: &str, effort: f64) -> Result<()> {
    if effort > 0.0 && effort <= MOST_EFFORT {
        return Ok(());
    }
    Err(Error::parameter(stage, format!("effort is above 0 and at most {MOST_EFFORT}")))
}

/// Runs `work` with the processor's widest vectors, as far as it is inlined. The bound makes the
/// closure one that is called directly, and not through a shim that was compiled without them.
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
