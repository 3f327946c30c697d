//! Learners of context-free grammars from plain words and from queries.
//!
//! | from | learners |
//! | --- | --- |
//! | positive words | [`SkeletonMethod`], [`Pivot`], [`Nonrecursive`] |
//! | labelled words | [`Derivational`], [`Containment`], [`Genetic`] |
//! | a teacher | [`Solomonoff`], [`Lcf`], [`Structural`] |

mod containment;
mod derivational;
mod embedded;
mod evidence;
mod genetic;
mod informant;
mod labeller;
mod lcf;
mod nonrecursive;
mod phrase;
mod pivot;
mod reduced;
mod separation;
mod short_words;
mod skeleton;
mod solomonoff;
mod structural;
mod variation;

pub use containment::{Boundaries, Containment};
pub use derivational::Derivational;
pub use genetic::Genetic;
pub use lcf::Lcf;
pub use nonrecursive::Nonrecursive;
pub use pivot::Pivot;
pub use reduced::VersionSpace;
pub use separation::separating_skeleton;
pub use skeleton::SkeletonMethod;
pub use solomonoff::Solomonoff;
pub use structural::Structural;

use gi_core::{Budget, Effort, Error, Result};

/// A step is about one rule tried at one position of a word. These take a few seconds.
const DEFAULT_STEPS: usize = 500_000_000;

/// That many `steps`. Without them a time limit of the budget is the only one, if it has one.
fn effort(steps: Option<usize>, budget: &Budget) -> Effort<'_> {
    const WHAT: &str = "steps of effort";
    match steps {
        Some(steps) => Effort::fixed(budget, WHAT, steps),
        None => Effort::new(budget, WHAT, DEFAULT_STEPS),
    }
}

/// The limit that a search met, after which its findings still stand. Other errors stay errors.
fn limit_met(outcome: Result<()>) -> Result<Option<Error>> {
    match outcome {
        Err(limit @ (Error::TooLarge { .. } | Error::OutOfTime { .. })) => Ok(Some(limit)),
        outcome => outcome.map(|()| None),
    }
}
