//! Learners that collect the factors or subsequences of their words.

mod ktlss;

pub use ktlss::Ktlss;
