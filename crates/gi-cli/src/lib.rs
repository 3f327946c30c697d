//! The `gi` command as a library, so that a program with stages of its own is one call to [`run`].

mod arguments;
mod commands;
mod console;
mod error;
mod input;
mod report;

use std::process::ExitCode;

use clap::Parser;

use commands::{Answer, Command};
use console::Console;

/// Learns grammars from examples
#[derive(Debug, Parser)]
#[command(
    name = "gi",
    version,
    after_help = "Try: gi learn 'psi | control(2) | ktlss(2)' words.txt"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs `gi` on the arguments of this process, with every stage that is linked into it.
/// The status is 0 for done, 1 for the answer no, and 2 for an error.
pub fn run() -> ExitCode {
    let Cli { command } = Cli::parse();
    let mut console = Console::new();
    let answer =
        gi_plugins::catalog::check().map_err(Into::into).and_then(|()| command.run(&mut console));
    let flushed = console.finish();
    match answer.and_then(|answer| flushed.map(|()| answer)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            console::tell(&error.render());
            ExitCode::from(2)
        }
    }
}
