//! Learners of small models from labelled words, which need no shared prefixes.

mod complement;
mod entropy;
mod motifs;
mod parikh;
mod small_dfa;
mod training;
mod work;

pub use {complement::Complement, motifs::Motifs, parikh::Parikh, small_dfa::SmallDfa};
