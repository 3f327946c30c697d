//! The learners of `gi`, a module for each family.

pub mod context_free;
pub mod distinguishable;
mod fingerprints;
pub mod labelled;
pub mod merging;
pub mod networks;
pub mod patterns;
mod production;
pub mod query;
pub mod robust;
mod room;
pub mod stochastic;
pub mod subregular;
pub mod trees;
