//! How large a model that follows the size of its sample may grow.

use gi_core::{Budget, Error, Result};

/// A word of 10⁷ letters fits, and so does the finished model in 2 GB.
const USUAL_ROOM: usize = 11_000_000;

/// Fails if there are more of `what` than the usual room, or the states of the budget if those are more.
#[inline]
pub(crate) fn check_room(budget: &Budget, what: &'static str, size: usize) -> Result<()> {
    let limit = budget.max_states().unwrap_or(0).max(USUAL_ROOM);
    if size > limit {
        return Err(Error::TooLarge { what, limit });
    }
    // A size may grow in steps of two, and must not miss every look at the clock.
    budget.check_every(size / 2)
}
