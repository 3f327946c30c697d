//! Teachers that are programs, and a file that keeps their answers.
//!
//! Each is an [`Oracle`](gi_core::teacher::Oracle) for [`Pipeline::query`](gi_core::Pipeline::query).
//! So is a closure:
//!
//! ```
//! use gi_core::{Budget, teacher::Inquiry};
//!
//! let pipeline = gi_plugins::parse_pipeline("psi | control(2) | ttt")?;
//! let mut is_palindrome = |word: &str| word.chars().eq(word.chars().rev());
//! let found = pipeline.query(&mut is_palindrome, &Inquiry::over(["a", "b"]), &Budget::default())?;
//! assert!(found.model.accepts(&"abba".repeat(100))?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod each;
mod journal;
pub(crate) mod process;
mod program;

use std::time::Duration;

use gi_core::{Budget, EMPTY_WORD, Error, Lexer, Result, Symbol, Unit};

pub use {each::EachWord, journal::Journal, program::Program};

/// How long a program may take over one word, unless it is given another limit.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A wait this long is worth a mention when the budget ends it.
const LONG_WAIT: Duration = Duration::from_millis(200);

/// Refuses symbols with which two words, or a word and two, would be written alike.
fn check_writable(lexer: &Lexer) -> Result<()> {
    let is_apart = lexer.spelling().unit == Unit::Tokens;
    let is_unclear = |text: &&str| {
        *text == EMPTY_WORD
            || text.contains(['\n', '\r'])
            || is_apart && text.contains(char::is_whitespace)
    };
    lexer.alphabet().texts().find(is_unclear).map_or(Ok(()), |text| {
        let reason = format!("a word with the symbol {text:?} cannot be written on a line");
        Err(Error::parameter("alphabet", reason))
    })
}

fn fault(lexer: &Lexer, word: &[Symbol], reason: impl Into<String>) -> Error {
    Error::Teacher { word: lexer.alphabet().quote(word), reason: reason.into() }
}

/// Fails once the run is over, and names the `word` if the program has `waited` long over it.
fn check_waiting(budget: &Budget, waited: Duration, lexer: &Lexer, word: &[Symbol]) -> Result<()> {
    budget.check().inspect_err(|_| {
        if waited >= LONG_WAIT {
            let (word, seconds) = (lexer.alphabet().quote(word), waited.as_secs_f64());
            budget.notice(&format!(
                "after {seconds:.1} s the teacher had not answered the word {word}"
            ));
        }
    })
}
