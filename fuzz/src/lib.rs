//! The bodies of the fuzz targets, which libFuzzer and a seeded test share.
//!
//! Each takes any bytes and says whether they were accepted. It panics if `gi` does, or if what
//! was accepted does not behave.

mod models;
#[cfg(test)]
mod mutation;
mod pipelines;
mod samples;
mod seeds;

pub use models::{att, dot, grammar, model};
pub use pipelines::{config, expression};
pub use samples::{competition, table, tree};
pub use seeds::{Target, targets};
