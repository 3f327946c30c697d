//! Learners of context-free grammars from frequencies.
