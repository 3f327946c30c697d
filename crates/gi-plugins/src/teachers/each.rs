//! A teacher that is run once for each word, and answers by its exit status.

use std::io::{self, Seek, Write};
use std::num::NonZeroUsize;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use gi_core::teacher::{Batch, Oracle, Reply};
use gi_core::{Budget, Lexer, Result};

use super::process::{Process, pause};
use super::{DEFAULT_TIMEOUT, check_waiting, check_writable, fault};

/// A program that reads one word as a line on its standard input, the empty word as an empty
/// line, and accepts it by exiting with 0. Its output is discarded. A crash is no answer.
#[derive(Debug, Clone)]
pub struct EachWord {
    command: String,
    timeout: Duration,
    jobs: NonZeroUsize,
}

impl EachWord {
    /// The teacher that `sh` runs as `command`, once for each processor at a time.
    pub fn new(command: impl Into<String>) -> Self {
        let jobs = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { command: command.into(), timeout: DEFAULT_TIMEOUT, jobs }
    }

    /// Allows `timeout` for each word.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Runs that many copies at a time.
    pub fn with_jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs, ..self }
    }

    fn start(&self, line: &str) -> io::Result<Process> {
        // Unlike a pipe, a file takes a word of any length from a program that does not read.
        let mut input = tempfile::tempfile()?;
        writeln!(input, "{line}")?;
        input.rewind()?;
        Process::start(&self.command, [input.into(), Stdio::null(), Stdio::null()])
    }

    /// The answer of a run that has taken that long, if it has ended.
    fn poll(&self, process: &mut Process, waited: Duration) -> Result<Option<bool>, String> {
        match process.wait(Duration::ZERO).map_err(|error| format!("was lost: {error}"))? {
            Some(status) => verdict(status).map(Some),
            None if waited < self.timeout => Ok(None),
            None => Err(format!("gave no answer in {} s", self.timeout.as_secs_f64())),
        }
    }
}

/// A shell reports its own troubles, and the signals that end a program, as exit codes.
fn verdict(status: ExitStatus) -> Result<bool, String> {
    match status.code() {
        Some(126 | 127) => Err(format!("was not found or cannot be run ({status})")),
        None | Some(129..=159) => Err(format!("crashed ({status})")),
        Some(code) => Ok(code == 0),
    }
}

impl Oracle for EachWord {
    fn answer(
        &mut self,
        words: &Batch,
        lexer: &Lexer,
        budget: &Budget,
        reply: Reply<'_>,
    ) -> Result<()> {
        check_writable(lexer)?;
        let (mut waiting, mut running) = (words.iter().enumerate(), Vec::new());
        loop {
            for (index, word) in waiting.by_ref().take(self.jobs.get() - running.len()) {
                let line = if word.is_empty() { String::new() } else { lexer.write(word) };
                let failure = |error| fault(lexer, word, format!("did not start: {error}"));
                running.push((index, self.start(&line).map_err(failure)?, Instant::now()));
            }
            let Some(&(_, _, newest)) = running.last() else { return Ok(()) };
            pause(newest.elapsed());
            for (index, mut process, start) in std::mem::take(&mut running) {
                let (word, waited) = (words.get(index), start.elapsed());
                match self.poll(&mut process, waited).map_err(|why| fault(lexer, word, why))? {
                    Some(answer) => reply(index, answer)?,
                    None => running.push((index, process, start)),
                }
                check_waiting(budget, waited, lexer, word)?;
            }
        }
    }
}
