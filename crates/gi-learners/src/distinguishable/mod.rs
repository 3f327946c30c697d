//! Learners of function distinguishable languages, from positive words.

mod closure;
mod links;
mod reversible;
mod tdrl;

pub use {reversible::Reversible, tdrl::Tdrl};
