//! Control codings: the learner sees the rules by which a universal grammar derives a word.

mod base_grammar;
mod blocks;
mod linear;
mod parallel;
mod sigma;
mod split;
mod takada;
mod tracks;

pub use base_grammar::BaseGrammar;
pub use {blocks::Control, linear::Linear, parallel::Parallel, sigma::Sigma};
pub use {split::Split, takada::Takada, tracks::Tracks};
