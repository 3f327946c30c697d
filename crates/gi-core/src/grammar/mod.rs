//! Multiple context-free grammars. With one component each they are context-free grammars.

mod canonical;
mod census;
mod chart;
mod derivation;
mod hypergraph;
mod join;
mod linear;
mod listing;
mod normal_form;
mod preimage;
mod rules;
mod tidy;
mod transduce;
mod weights;

pub use census::Census;
pub use chart::Parser;
pub use derivation::{Derivation, Node};
pub(crate) use preimage::Preimages;
pub use rules::{Element, Grammar, Item, Nonterminal, Rule};
pub(crate) use transduce::{Move, Output, Transducer};
pub use weights::log2_sum;
