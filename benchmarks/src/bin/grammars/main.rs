//! Context-free grammars: `inside-outside` beside Mark Johnson's `io`, the learners from trees,
//! and `gi check` beside Lark.
//!
//! `grammars DATA [estimate [WORDS] | trees | check]` runs one part, or all of them.

mod check;
mod estimate;
mod trees;

use std::path::Path;

use gi_benchmarks::{Result, Run, data_folder, gi, measure, random};

fn main() -> Result<()> {
    let (data, scratch, mut random) = (data_folder()?, tempfile::tempdir()?, random()?);
    let wanted = |part: &str| std::env::args().nth(2).is_none_or(|given| given == part);
    if wanted("estimate") {
        let words = std::env::args().nth(3).map_or(Ok(1000), |given| given.parse())?;
        estimate::run(scratch.path(), words, &mut random)?;
    }
    if wanted("trees") {
        trees::run(scratch.path(), &data)?;
    }
    if wanted("check") {
        check::run(scratch.path(), &data, &mut random)?;
    }
    Ok(())
}

/// Runs `gi` with these `arguments` in `folder`.
fn gi_in(folder: &Path, arguments: &[&str]) -> Result<Run> {
    measure(gi()?.current_dir(folder).args(arguments))
}
