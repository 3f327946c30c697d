//! Multiple context-free grammars. With one component each they are context-free grammars.

mod canonical;
mod census;
mod chart;
mod cky;
mod dense;
mod derivation;
mod descent;
mod earley;
mod fences;
mod forest;
mod hypergraph;
mod join;
mod linear;
mod listing;
mod matrix;
mod normal_form;
mod preimage;
mod rule;
mod rules;
mod scaled;
mod tidy;
mod transduce;
mod tries;
mod trim;
mod viterbi;
mod weights;

pub use census::Census;
pub use chart::Parser;
pub use dense::Dense;
pub use derivation::{Derivation, Node};
pub use forest::Forest;
pub(crate) use preimage::Preimages;
pub use rule::{Element, Item, Nonterminal, Rule};
pub use rules::Grammar;
pub(crate) use transduce::{Move, Output, Transducer};
pub use weights::log2_sum;
