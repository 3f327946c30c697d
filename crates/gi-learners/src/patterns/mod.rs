//! Learners of pattern languages.
