//! Why a command failed, and how that is shown.

use std::io::{ErrorKind, IsTerminal};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Core(#[from] gi_core::Error),
    #[error(transparent)]
    Format(#[from] gi_formats::Error),
    #[error(transparent)]
    Plugins(#[from] gi_plugins::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
    /// The word on one line of a file was refused.
    #[error("{file}, line {line}: {cause}")]
    Row { file: String, line: u64, cause: gi_core::Error },
    #[error("{0}")]
    Usage(String),
}

impl Error {
    /// Whoever read the output has seen enough, which is no failure.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(cause) if cause.kind() == ErrorKind::BrokenPipe)
    }

    pub fn render(&self) -> String {
        let help = match self {
            Self::Plugins(gi_plugins::Error::Mistake(mistake)) => {
                let wants_colour = std::env::var_os("NO_COLOR").is_none();
                return mistake.annotated(wants_colour && std::io::stderr().is_terminal());
            }
            Self::Plugins(gi_plugins::Error::Core(cause))
            | Self::Core(cause)
            | Self::Row { cause, .. } => match cause {
                gi_core::Error::OutOfTime { .. } => Some("--max-seconds sets the budget"),
                gi_core::Error::TooLarge { what, .. } if what.starts_with("steps") => {
                    Some("--max-seconds or --max-states may allow more")
                }
                gi_core::Error::TooLarge { .. } => Some("--max-states sets the budget"),
                _ => None,
            },
            Self::Plugins(error) => error.help(),
            _ => None,
        };
        format!("error: {self}{}", help.map(|help| format!("\n  help: {help}")).unwrap_or_default())
    }
}
