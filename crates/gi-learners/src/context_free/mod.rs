//! Learners of context-free grammars from plain words and from queries.

mod chart;
mod containment;
mod derivational;
mod effort;
mod evidence;
mod genetic;
mod informant;
mod lcf;
mod nonrecursive;
mod phrase;
mod pivot;
mod production;
mod reduced;
mod separation;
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
