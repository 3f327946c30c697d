//! Two stages for `gi`, written against its public items only.

mod shuffle;
mod tails;

pub use {shuffle::Shuffle, tails::Tails};
