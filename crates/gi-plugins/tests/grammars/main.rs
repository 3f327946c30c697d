//! Context-free grammars: the parser, and the learners from trees and from frequencies.

mod frequencies;
mod parser;
mod support;
mod trees;
