//! Context-free grammars: the parser, and their learners.

mod context_free;
mod frequencies;
mod limits;
mod parser;
mod support;
mod trees;
