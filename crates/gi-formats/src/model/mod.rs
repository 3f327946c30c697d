//! Automata, grammars and pictures, in the forms that other tools use.
//!
//! ```
//! use gi_core::Budget;
//! use gi_formats::model::{self, Export};
//!
//! let model = model::read("example", "S -> a S | b")?;
//! assert_eq!(model::export(&model, Export::Regex, &Budget::default())?, "^a*b$\n");
//! # Ok::<(), gi_formats::Error>(())
//! ```

mod automaton;
mod export;
mod grammar;
mod picture;
mod recognise;
mod regex;

pub use export::{Export, export};
pub use grammar::{Notation, write_grammar, write_pattern};
pub use picture::{Picture, draw_arcs, draw_derivation};
pub use recognise::{read, read_grammar};

/// `probability` with that many significant digits, and never with an exponent.
fn rounded(probability: f64, digits: usize) -> f64 {
    format!("{probability:.*e}", digits.saturating_sub(1)).parse().unwrap_or(probability)
}
