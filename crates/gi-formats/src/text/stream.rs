//! Text in chunks of whole lines.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memchr::{memchr, memchr_iter, memrchr2};

use super::decode::{Decoded, decode};
use super::progress::Progress;
use crate::{Error, Result};

const STANDARD_INPUT: &str = "standard input";
/// Large enough to pay for a system call, small enough to stay in the cache.
const CHUNK_BYTES: usize = 1 << 17;
/// The head holds this many lines however long they are.
const HEAD_LINES: u64 = 4;

/// A stream of text, served in chunks of whole lines that end in `\n` alone.
pub(crate) struct Text {
    pub name: String,
    pub progress: Progress,
    /// The first lines, read ahead so that the format can be told from them.
    head: String,
    source: Box<dyn Read>,
    was_utf16: bool,
    /// Each line is served as soon as it is read.
    is_typed: bool,
    ended: bool,
    buffer: Vec<u8>,
    /// The part of `buffer` that is read and not yet served.
    pending: std::ops::Range<usize>,
    lines_served: u64,
}

impl Text {
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new(STANDARD_INPUT, io::stdin());
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| Error::io(&name, cause))?;
        let total = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Self::start(&name, file, Progress::towards(total))
    }

    pub fn new(name: &str, bytes: impl Read + 'static) -> Result<Self> {
        Self::start(name, bytes, Progress::default())
    }

    fn start(name: &str, bytes: impl Read + 'static, progress: Progress) -> Result<Self> {
        let Decoded { source, was_utf16 } =
            decode(progress.count(bytes)).map_err(|cause| Error::io(name, cause))?;
        let mut text = Self { progress, source, was_utf16, ended: false, ..Self::of(name, "") };
        let mut head = String::new();
        while text.lines_served < HEAD_LINES
            && let Some(chunk) = text.next_chunk()?
        {
            append(&mut head, chunk, name)?;
        }
        if let Some(at) = memchr(0, head.as_bytes()) {
            return Err(not_utf8(name, 1 + count_lines(&head.as_bytes()[..at]), 0));
        }
        Ok(Self { head, ..text })
    }

    /// Standard input at a terminal, where each line waits for its answer.
    pub fn typed() -> Result<Self> {
        let source = Box::new(io::stdin());
        let mut text =
            Self { source, is_typed: true, ended: false, ..Self::of(STANDARD_INPUT, "") };
        text.head = text.next_chunk()?.unwrap_or_default().to_owned();
        Ok(text)
    }

    /// A stream of text that is decoded already.
    pub fn of(name: &str, whole: &str) -> Self {
        Self {
            name: name.to_owned(),
            progress: Progress::default(),
            head: whole.to_owned(),
            source: Box::new(io::empty()),
            was_utf16: false,
            is_typed: false,
            ended: true,
            buffer: Vec::new(),
            pending: 0..0,
            lines_served: 0,
        }
    }

    /// The first lines. They do not depend on how the bytes arrive.
    pub fn head(&self) -> &str {
        &self.head
    }

    /// Refuses text that was copied from a Markdown page together with its fence.
    pub fn check_unfenced(&self, advice: &str) -> Result<()> {
        let is_fence = |line: &str| {
            let language = super::trim(line).strip_prefix("```");
            language.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        };
        match self.head.lines().zip(1..).find(|(content, _)| is_fence(content)) {
            Some((_, line)) => {
                let cause = "this is a Markdown fence; keep only what is between the fences";
                Err(Error::at(&self.name, line, format!("{cause}{advice}")))
            }
            None => Ok(()),
        }
    }

    /// All the text at once.
    pub fn into_string(mut self) -> Result<String> {
        let (mut whole, name) = (std::mem::take(&mut self.head), self.name.clone());
        while let Some(chunk) = self.next_chunk()? {
            append(&mut whole, chunk, &name)?;
        }
        Ok(whole)
    }

    /// Serves all the text, each chunk with the number of its first line.
    pub fn for_each_chunk(&mut self, mut visit: impl FnMut(&str, u64) -> Result<()>) -> Result<()> {
        visit(&std::mem::take(&mut self.head), 1)?;
        loop {
            let line = self.lines_served + 1;
            let Some(chunk) = self.next_chunk()? else { return Ok(()) };
            visit(chunk, line)?;
        }
    }

    /// Serves every line, without its end, with its number.
    pub fn for_each_line(&mut self, mut visit: impl FnMut(&str, u64) -> Result<()>) -> Result<()> {
        self.for_each_chunk(|chunk, first| for_each_line(chunk, first, &mut visit))
    }

    fn next_chunk(&mut self) -> Result<Option<&str>> {
        let end = self.fill().map_err(|cause| Error::io(&self.name, cause))?;
        self.pending.start = end;
        let bytes = unify_line_ends(&mut self.buffer[..end]);
        let line_at = |at: usize| self.lines_served + 1 + count_lines(&bytes[..at]);
        let chunk = std::str::from_utf8(bytes).map_err(|error| {
            not_utf8(&self.name, line_at(error.valid_up_to()), bytes[error.valid_up_to()])
        })?;
        // The decoder marks what it cannot read, and does not fail.
        if self.was_utf16
            && let Some(at) = chunk.find(char::REPLACEMENT_CHARACTER)
        {
            return Err(Error::at(&self.name, line_at(at), "this is not valid UTF-16"));
        }
        self.lines_served += count_lines(bytes);
        Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
    }

    /// Reads until the buffer starts with whole lines, and says where they end.
    fn fill(&mut self) -> io::Result<usize> {
        self.buffer.copy_within(self.pending.clone(), 0);
        self.pending = 0..self.pending.len();
        while !self.ended {
            let filled = self.pending.end;
            if self.is_typed && self.buffer[..filled].ends_with(b"\n") {
                break;
            }
            if filled == self.buffer.len() {
                // A `\r` at the very end may be half of a line end.
                let settled = &self.buffer[..filled].strip_suffix(b"\r").unwrap_or(&self.buffer);
                if let Some(last) = memrchr2(b'\n', b'\r', settled) {
                    return Ok(last + 1);
                }
                // A file without line ends may be larger than memory.
                self.buffer.try_reserve(CHUNK_BYTES.max(filled))?;
                self.buffer.resize(CHUNK_BYTES.max(2 * filled), 0);
            }
            match self.source.read(&mut self.buffer[filled..]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.pending.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.pending.end)
    }
}

/// Serves each line of `chunk`, numbered from `first`.
#[inline]
pub(crate) fn for_each_line(
    chunk: &str,
    first: u64,
    mut visit: impl FnMut(&str, u64) -> Result<()>,
) -> Result<()> {
    let (mut start, mut line) = (0, first);
    for end in memchr_iter(b'\n', chunk.as_bytes()) {
        visit(&chunk[start..end], line)?;
        (start, line) = (end + 1, line + 1);
    }
    if start < chunk.len() { visit(&chunk[start..], line) } else { Ok(()) }
}

/// Adds `chunk` of the file `name` to `text`, if there is memory for it.
fn append(text: &mut String, chunk: &str, name: &str) -> Result<()> {
    text.try_reserve(chunk.len()).map_err(|cause| Error::io(name, cause.into()))?;
    text.push_str(chunk);
    Ok(())
}

/// Turns `\r\n` and `\r` into `\n`, in place.
fn unify_line_ends(bytes: &mut [u8]) -> &[u8] {
    let Some(mut kept) = memchr(b'\r', bytes) else { return bytes };
    let mut next = kept;
    while next < bytes.len() {
        match bytes.get(next + 1) {
            Some(b'\n') => next += 1,
            _ => bytes[next] = b'\n',
        }
        let run = memchr(b'\r', &bytes[next..]).unwrap_or(bytes.len() - next);
        bytes.copy_within(next..next + run, kept);
        (kept, next) = (kept + run, next + run);
    }
    &bytes[..kept]
}

fn count_lines(bytes: &[u8]) -> u64 {
    memchr_iter(b'\n', bytes).count() as u64
}

fn not_utf8(name: &str, line: u64, byte: u8) -> Error {
    let fix = "save the file as UTF-8 (from a spreadsheet, as CSV UTF-8)";
    Error::at(name, line, format!("the byte 0x{byte:02X} is not UTF-8 text; {fix}"))
}
