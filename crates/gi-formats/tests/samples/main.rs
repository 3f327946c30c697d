//! Reading samples: known files with their right values, and seeded round trips.

mod detection;
mod loading;
mod round_trip;
mod tables;
mod text;
mod trees;

use std::io::Cursor;

use gi_core::Lexer;
use gi_formats::sample::{Options, Reader};
use gi_formats::{Error, Result};

fn open(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Result<Reader> {
    Reader::new(name, Cursor::new(bytes.as_ref().to_vec()), options)
}

/// Every row, as `+a·b`, `-ε` or `?a`, with `×n` for a count.
fn show(reader: &mut Reader) -> Result<String> {
    let (mut lexer, mut rows) = (Lexer::new(reader.spelling()), Vec::new());
    reader.for_each(|row| {
        let word = lexer.word(row.word);
        let label = row.label.map_or('?', |positive| if positive { '+' } else { '-' });
        let count = if row.count == 1 { String::new() } else { format!("×{}", row.count) };
        rows.push(format!("{label}{}{count}", lexer.alphabet().join(&word, "·")));
        Ok::<_, Error>(())
    })?;
    Ok(rows.join(" "))
}

/// The rows of a file, or its error.
fn outcome(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> String {
    let rows = open(name, bytes, options).and_then(|mut reader| show(&mut reader));
    rows.unwrap_or_else(|error| format!("error: {error}"))
}

fn rows(name: &str, bytes: impl AsRef<[u8]>) -> String {
    outcome(name, bytes, &Options::default())
}

#[track_caller]
fn assert_has(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}
