//! The core of `gi`: symbols, samples, automata, grammars, language classes, and the
//! [`Transform`] and [`Learner`] traits that a [`Pipeline`] joins into a [`Model`]. It does no I/O.
//!
//! A transform lowers to a few primitive [steps](step). Encoding, the class derivation and the
//! output grammar are written once, over those, so a new transform gets all of them.

mod alphabet;
mod automaton;
mod budget;
mod class;
mod codec;
mod disjoint;
mod effort;
mod encoded;
mod error;
mod grammar;
mod groups;
mod hypothesis;
mod kinds;
mod lexer;
mod lists;
mod lookup;
mod model;
mod pipeline;
mod sample;
mod session;
mod stage;
pub mod step;
mod table;
pub mod teacher;
mod trace;

pub use alphabet::{Alphabet, EMPTY_WORD, Spelled, Symbol};
pub use automaton::*;
pub use budget::{Budget, Event};
pub use class::{Class, ClassStep, Family};
pub use codec::Codec;
pub use disjoint::DisjointSets;
pub use effort::Effort;
pub use encoded::Encoded;
pub use error::{Error, Result, plural};
pub use grammar::*;
pub use groups::{Groups, Numbering};
pub use hypothesis::*;
pub use lexer::{Lexer, Spelling, Unit, Written};
pub use model::*;
pub use pipeline::Pipeline;
pub use sample::{Example, Sample, Span};
pub use session::Session;
pub use stage::{
    About, Compose, Entry, Kind, Label, Labelling, Learner, Needs, Online, Permutation, Profile,
    Role, Sequence, Stage, Summary, Transform, write_value,
};
pub use table::Table;
pub use teacher::Teacher;

use kinds::Kinds;

/// What [`register!`] expands to.
#[doc(hidden)]
pub mod __private {
    pub use crate::stage::{Registration, expression, schema};
    pub use {inventory, typetag};
}
