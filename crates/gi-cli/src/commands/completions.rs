//! `gi completions`.

use std::io::Write;

use clap::{Args, CommandFactory};

use super::Answer;
use crate::console::Console;
use crate::error::Result;

/// Print a script that completes gi's commands in a shell
#[derive(Debug, Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self, console: &mut Console) -> Result<Answer> {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "gi", &mut script);
        console.out.write_all(&script)?;
        Ok(Answer::Yes)
    }
}
