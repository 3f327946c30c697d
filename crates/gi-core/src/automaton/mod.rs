//! Finite automata. They are partial: a missing edge rejects.

mod dfa;
mod minimize;
mod nfa;
mod partition;
mod product;
mod separation;

pub use dfa::Dfa;
pub use nfa::{Nfa, NfaEdge};

/// The index of a state.
pub type State = u32;

/// What an edge takes while its automaton is built and minimised.
pub(crate) const EDGE_BYTES: usize = 40;
