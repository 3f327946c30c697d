//! A file of answers, so that an interrupted run resumes without asking again.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gi_core::teacher::{Batch, Oracle, Reply};
use gi_core::{Budget, Error, Lexer, Result};
use rustc_hash::FxHashMap;

use super::check_writable;

/// An oracle that answers from a file where it can, and adds each new answer to the file as it
/// comes. A line is `1` or `0`, a tab and the word. The file is made with the first answer.
pub struct Journal<'a> {
    oracle: &'a mut dyn Oracle,
    path: PathBuf,
    known: FxHashMap<Box<str>, bool>,
    /// The length of the file without a last line that an interruption cut short.
    length: u64,
    file: Option<File>,
    recalled: usize,
}

impl<'a> Journal<'a> {
    /// Reads the answers at `path`, if there is such a file. They must be those of `oracle`.
    pub fn open(path: &Path, oracle: &'a mut dyn Oracle) -> Result<Self> {
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes.map_err(|error| unusable(path, error))?,
        };
        let (mut known, mut length) = (FxHashMap::default(), 0);
        for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
            let malformed =
                || unusable(path, format!("line {number} is not 1 or 0, a tab and a word"));
            let (answer, word) = match line {
                [answer @ (b'0' | b'1'), b'\t', word @ .., b'\n'] => (*answer == b'1', word),
                [b'0' | b'1'] | [b'0' | b'1', b'\t', ..] => break,
                _ => return Err(malformed()),
            };
            let word = str::from_utf8(word).map_err(|_| malformed())?.trim_end_matches('\r');
            if known.insert(word.into(), answer) == Some(!answer) {
                let reason =
                    format!("answered both ways, says line {number} of {}", path.display());
                return Err(Error::Teacher { word: format!("`{word}`"), reason });
            }
            length += line.len() as u64;
        }
        Ok(Self { oracle, path: path.to_owned(), known, length, file: None, recalled: 0 })
    }

    /// The number of answers that came from the file.
    pub fn recalled(&self) -> usize {
        self.recalled
    }
}

fn unusable(path: &Path, reason: impl std::fmt::Display) -> Error {
    Error::parameter(&format!("the cache {}", path.display()), reason.to_string())
}

/// Adds `line` to the file at `path`, which is opened and cut to `length` the first time.
fn append(file: &mut Option<File>, path: &Path, length: u64, line: &str) -> io::Result<()> {
    let file = match file {
        Some(file) => file,
        None => {
            let opened = File::options().create(true).append(true).open(path)?;
            opened.set_len(length)?;
            file.insert(opened)
        }
    };
    file.write_all(line.as_bytes())
}

impl Oracle for Journal<'_> {
    fn answer(
        &mut self,
        words: &Batch,
        lexer: &Lexer,
        budget: &Budget,
        reply: Reply<'_>,
    ) -> Result<()> {
        check_writable(lexer)?;
        let (mut fresh, mut places) = (Batch::default(), Vec::new());
        for (index, word) in words.iter().enumerate() {
            let text = lexer.write(word);
            if let Some(&answer) = self.known.get(&*text) {
                self.recalled += 1;
                reply(index, answer)?;
            } else {
                fresh.push(&[word]);
                places.push((index, text));
            }
        }
        self.oracle.answer(&fresh, lexer, budget, &mut |index, answer| {
            let (place, text) = &places[index];
            let line = format!("{}\t{text}\n", u8::from(answer));
            append(&mut self.file, &self.path, self.length, &line)
                .map_err(|error| unusable(&self.path, error))?;
            reply(*place, answer)
        })
    }
}

impl std::fmt::Debug for Journal<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Journal").field("path", &self.path).finish_non_exhaustive()
    }
}
