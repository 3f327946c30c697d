//! Learners that collect the factors or subsequences of their words.

mod factor_graph;
mod grams;
mod ktlss;
mod ngram;
mod piecewise;
mod threshold;
mod windows;

pub(crate) use factor_graph::FactorGraph;
pub use {ktlss::Ktlss, ngram::Ngram, piecewise::StrictlyPiecewise, threshold::Threshold};
