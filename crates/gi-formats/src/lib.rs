//! The files of `gi`: [samples](sample) in the forms that people have them, and
//! [automata, grammars and pictures](model) in the forms that other tools use.

mod error;
pub mod model;
mod named;
pub mod sample;
mod text;

pub use error::{Error, Result};
pub use text::read_text;
