//! Patterns as text, in the tokens of a grammar. The set of a variable is a regular grammar.

mod read;
mod write;

pub(in crate::model) use read::{opens, read};
pub use write::write_pattern;

/// Whether `text` is x, y or z, perhaps with a number, and perhaps barred.
fn is_variable(text: &str) -> bool {
    let number = text.strip_prefix('~').unwrap_or(text).strip_prefix(['x', 'y', 'z']);
    number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}
