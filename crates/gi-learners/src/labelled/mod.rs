//! Learners of small models from labelled words, which need no shared prefixes.

mod complement;

pub use complement::Complement;
