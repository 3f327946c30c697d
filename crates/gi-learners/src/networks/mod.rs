//! Learners of transition networks. A basic network is a context-free grammar, with a nonterminal
//! for each subnetwork.

mod btn;
mod embedding;

pub use btn::Btn;
