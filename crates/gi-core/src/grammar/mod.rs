//! Multiple context-free grammars. With one component each they are context-free grammars.

mod canonical;
mod census;
mod derivation;
mod drawing;
mod hypergraph;
mod join;
mod linear;
mod listing;
mod normal_form;
mod parser;
mod preimage;
mod rule;
mod rules;
mod tidy;
mod transduce;
mod trim;
mod weights;

pub use census::Census;
pub use derivation::{Derivation, Node};
pub use drawing::Sampler;
pub use parser::{Corpus, Expected, Parser};
pub(crate) use preimage::Preimages;
pub use rule::{Element, Item, Nonterminal, Rule};
pub use rules::Grammar;
pub(crate) use transduce::{Move, Output, Transducer};
pub use weights::log2_sum;
