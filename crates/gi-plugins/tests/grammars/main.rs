//! Context-free grammars: the parser, and the learners from trees and from frequencies.

mod support;
mod trees;
