//! A teacher that is started once, reads a word a line, and answers `1` or `0` a line.

use std::time::{Duration, Instant};

use gi_core::teacher::{Batch, Oracle, Reply};
use gi_core::{Budget, Lexer, Result, Symbol};

use super::process::{Conversation, Heard, PATIENCE};
use super::{DEFAULT_TIMEOUT, check_waiting, check_writable, fault};

/// An answer is one character, so this much of a line is enough to show that it is none.
const LONGEST_LINE: u64 = 200;

/// How long a program is given to end by itself once its input or output is closed.
const GRACE: Duration = Duration::from_secs(1);

/// A long-running program. It is started with the first word, the empty word is written `ε`, and
/// several words may be sent before their answers are read.
#[derive(Debug)]
pub struct Program {
    command: String,
    timeout: Duration,
    /// The program while it is sound, and the last word that it answered.
    running: Option<(Conversation, Vec<Symbol>)>,
}

impl Program {
    /// The teacher that `sh` runs as `command`.
    pub fn new(command: impl Into<String>) -> Self {
        Self { command: command.into(), timeout: DEFAULT_TIMEOUT, running: None }
    }

    /// Allows `timeout` for each answer.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    fn hear(
        &self,
        program: &mut Conversation,
        word: &[Symbol],
        lexer: &Lexer,
        budget: &Budget,
    ) -> Result<bool> {
        let start = Instant::now();
        let reason = loop {
            check_waiting(budget, start.elapsed(), lexer, word)?;
            match program.listen(PATIENCE) {
                Heard::Line(line) => match line.trim_ascii() {
                    b"1" => return Ok(true),
                    b"0" => return Ok(false),
                    other => {
                        break format!("answered {:?}, not 1 or 0", String::from_utf8_lossy(other));
                    }
                },
                Heard::Nothing if start.elapsed() < self.timeout => {}
                Heard::Nothing => {
                    let seconds = self.timeout.as_secs_f64();
                    break format!("gave no answer in {seconds} s; does it flush each line?");
                }
                Heard::End => match program.process.wait(GRACE) {
                    Ok(Some(status)) => break format!("ended without an answer ({status})"),
                    _ => break "closed its output without an answer".to_owned(),
                },
            }
        };
        Err(fault(lexer, word, reason))
    }
}

impl Oracle for Program {
    fn answer(
        &mut self,
        words: &Batch,
        lexer: &Lexer,
        budget: &Budget,
        reply: Reply<'_>,
    ) -> Result<()> {
        let Some(last) = words.iter().last() else { return Ok(()) };
        // After any failure the program is dropped, which kills it.
        let mut program = match self.running.take() {
            Some((program, answered)) => match program.listen(Duration::ZERO) {
                Heard::Line(_) => return Err(fault(lexer, &answered, "wrote more than one line")),
                _ => program,
            },
            None => {
                check_writable(lexer)?;
                Conversation::start(&self.command, LONGEST_LINE).map_err(|error| {
                    fault(lexer, words.get(0), format!("did not start: {error}"))
                })?
            }
        };
        program.say(words.iter().map(|word| lexer.write(word) + "\n").collect::<String>().into());
        for (index, word) in words.iter().enumerate() {
            reply(index, self.hear(&mut program, word, lexer, budget)?)?;
        }
        self.running = Some((program, last.to_vec()));
        Ok(())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some((program, _)) = &mut self.running {
            program.finish();
            let _ = program.process.wait(GRACE);
        }
    }
}
