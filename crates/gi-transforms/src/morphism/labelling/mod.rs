//! Labellings for [`Mggi`](super::Mggi).

mod intervals;
mod modulo;
mod position;
mod previous;

pub use {intervals::Intervals, modulo::Modulo, position::Position, previous::Previous};
