//! Permutation families. A stage Ψ defines the class Ψ(L), so it shows the learner Ψ⁻¹(w).

mod compose;
mod inverse;
mod mixture;
mod psi;
mod reverse;

use gi_core::step::{Reorder, Step};
use gi_core::{Error, Result, Transform};

pub use {compose::Composition, inverse::Inverse, mixture::Mixture, psi::Psi, reverse::Reverse};

/// The orders that `argument` of `stage` lowers to, if it only permutes.
fn reorders(stage: &str, argument: &dyn Transform) -> Result<Vec<Reorder>> {
    let reorder = |step| match step {
        Step::Permute(reorder) => Ok(reorder),
        _ => {
            let reason =
                format!("{} is not a permutation family, as psi is", argument.expression());
            Err(Error::parameter(stage, reason))
        }
    };
    argument.lower()?.into_iter().map(reorder).collect()
}
