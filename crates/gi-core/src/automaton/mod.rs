//! Finite automata. They are partial: a missing edge rejects.

mod dfa;
mod minimize;
mod nfa;
mod product;

pub use dfa::Dfa;
pub use nfa::{Nfa, NfaEdge};

/// The index of a state.
pub type State = u32;
