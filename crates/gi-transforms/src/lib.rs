//! The transforms of `gi`: permutation families, control codings and morphisms.
//!
//! Each is a few lines that lower it to the [steps](gi_core::step) of `gi-core`.

mod control;
mod morphism;
mod permutation;

pub use {control::*, morphism::*, permutation::*};
