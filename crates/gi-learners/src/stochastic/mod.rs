//! Learners of context-free grammars from frequencies.

mod cook;
mod draft;
mod enumeration;
mod estimation;
mod hill;
mod horning;
mod inside_outside;
mod measure;
mod neighbours;
mod reduction;

pub use cook::Cook;
pub use horning::Horning;
pub use inside_outside::InsideOutside;
