//! The transforms of `gi`: permutation families, control codings, morphisms and rewriting.
//!
//! Each is a few lines that lower it to the [steps](gi_core::step) of `gi-core`.

mod control;
mod morphism;
mod permutation;
mod rewrite;

pub use {control::*, morphism::*, permutation::*, rewrite::Rewrite};
