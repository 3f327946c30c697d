//! Learners of context-free grammars from bracketed words.
