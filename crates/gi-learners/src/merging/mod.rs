//! Learners that merge the states of a prefix tree, red by blue.
//!
//! [`Rpni`], [`Edsm`] and [`Alergia`] are each a [`Criterion`] on one engine, [`RedBlue`]. The
//! documentation of that trait shows how to write another.

mod agreement;
mod alergia;
mod coloring;
mod criterion;
mod edsm;
mod engine;
mod fold;
mod greedy;
mod hoeffding;
mod links;
mod marks;
mod paths;
mod retract;
mod rpni;
mod screen;
mod search;
mod tolerant;
mod tree;

pub use alergia::Alergia;
pub use coloring::Merged;
pub use criterion::{Criterion, PrefixCounts, Step};
pub use edsm::Edsm;
pub use engine::{Choice, RedBlue};
pub use links::Outgoing;
pub use rpni::Rpni;
