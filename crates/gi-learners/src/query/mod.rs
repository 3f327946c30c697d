//! Learners of automata that ask a teacher.

mod dialogue;
mod discrimination;
mod lstar;
mod spanning;
mod ttt;

pub use {lstar::Lstar, ttt::Ttt};
