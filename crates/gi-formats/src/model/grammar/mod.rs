//! Grammars as text, as JSON, and for NLTK and Lark.

mod draft;
pub(super) mod json;
pub(super) mod lark;
mod layout;
pub(super) mod nltk;
mod notation;
pub(super) mod pattern;
mod read;
mod syntax;

pub use notation::{Notation, write_grammar};
pub use pattern::write_pattern;
pub(super) use read::{opens, read};
