//! The lengths that the variables of a pattern can have in a word of a given length.
//!
//! The *slack* is the number of letters that the word has beyond one for each term, less what the
//! variables so far have taken of them.

use num_integer::gcd;

use super::{Pattern, Term};

/// Where and how often one variable occurs.
#[derive(Debug, Clone, Default)]
pub(super) struct Usage {
    pub first: usize,
    pub last: usize,
    pub occurrences: usize,
    /// It occurs once and can be any word.
    pub is_free: bool,
    /// It is free and so is the next term, which can take whatever this one leaves.
    pub can_yield: bool,
    /// If the slack decides its length: the occurrences that share the slack.
    sharing: Option<usize>,
    /// Later variables take only multiples of this from the slack.
    later_step: usize,
}

impl Usage {
    /// That of each variable of `pattern`.
    pub fn of(pattern: &Pattern) -> Vec<Self> {
        let mut usages = vec![Self::default(); pattern.variables()];
        for (at, variable) in pattern.terms.iter().copied().map(Term::variable).enumerate() {
            let Some(usage) = variable.map(|variable| &mut usages[variable]) else { continue };
            usage.first = if usage.occurrences == 0 { at } else { usage.first };
            (usage.last, usage.occurrences) = (at, usage.occurrences + 1);
        }
        let (mut step, mut later, mut next_free) = (0, 0, None);
        for (usage, set) in usages.iter_mut().zip(&pattern.sets).rev() {
            usage.is_free = usage.occurrences == 1 && set.is_none() && !pattern.equal_lengths;
            usage.can_yield = usage.is_free && next_free == Some(usage.first + 1);
            usage.sharing =
                (later == 0 || pattern.equal_lengths).then_some(later + usage.occurrences);
            usage.later_step = step;
            (step, later) = (gcd(step, usage.occurrences), later + usage.occurrences);
            next_free = usage.is_free.then_some(usage.first);
        }
        usages
    }

    /// The least length above `tried` that leaves the later variables a slack that they may fill.
    #[inline]
    pub fn next_length(&self, tried: usize, slack: usize) -> Option<usize> {
        if let Some(sharing) = self.sharing {
            let length = slack / sharing + 1;
            return (slack.is_multiple_of(sharing) && length > tried).then_some(length);
        }
        let mut lengths = (tried + 1..=slack / self.occurrences + 1).take(self.later_step);
        lengths.find(|&length| self.leaves(length, slack).is_multiple_of(self.later_step))
    }

    /// The slack after a value of that length.
    #[inline]
    pub fn leaves(&self, length: usize, slack: usize) -> usize {
        slack - (length - 1) * self.occurrences
    }
}
