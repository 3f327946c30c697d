//! Learners of context-free grammars from plain words and from queries.
