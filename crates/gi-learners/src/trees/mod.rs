//! Learners of context-free grammars from bracketed words.
//!
//! A bracketed word is a [`Skeleton`]: a derivation tree without the labels of its inner nodes.
//! Each learner builds a tree automaton, whose grammar has exactly the skeletons that it accepts.

mod automaton;
mod ends;
mod ktti;
mod naming;
mod precedence;
mod profiles;
mod rc;
mod reversible;
mod skeleton;

pub(crate) use automaton::TreeAutomaton;
pub use ktti::Ktti;
pub use precedence::Precedence;
pub use profiles::Profiles;
pub use rc::Rc;
pub use skeleton::Skeleton;
