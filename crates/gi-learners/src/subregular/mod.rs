//! Learners that collect the factors or subsequences of their words.

mod ktlss;
mod ngram;
mod piecewise;
mod threshold;
mod windows;

pub(crate) use windows::Windows;
pub use {ktlss::Ktlss, ngram::Ngram, piecewise::StrictlyPiecewise, threshold::Threshold};
