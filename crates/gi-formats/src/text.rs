//! Bytes to text: the one path by which every file is unpacked, decoded and cut into lines.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr_iter, memrchr2};

use crate::{Error, Result};

const STANDARD_INPUT: &str = "standard input";
/// Large enough to pay for a system call, small enough to stay in the cache.
const CHUNK_BYTES: usize = 1 << 17;
/// The head holds this many lines however long they are.
const HEAD_LINES: u64 = 4;

/// The whole text of a file, or of standard input for `-`. It may be gzipped, and UTF-8 or, after
/// a byte-order mark, UTF-16. Every line end becomes `\n`.
pub fn read_text(path: &Path) -> Result<String> {
    let mut whole = String::new();
    Text::open(path)?.for_each_chunk(|chunk, _| {
        whole.push_str(chunk);
        Ok(())
    })?;
    Ok(whole)
}

/// How far a file has been read. Its clones follow the same file, from any thread.
#[derive(Debug, Clone, Default)]
pub struct Progress {
    bytes: Arc<AtomicU64>,
    total: Option<u64>,
}

impl Progress {
    /// The bytes read so far, as they are stored.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    /// The size of the file, if it has one.
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}

struct Counted<R>(R, Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.bytes.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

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
        let mut text = Self::new(&name, file)?;
        text.progress.total = total;
        Ok(text)
    }

    pub fn new(name: &str, bytes: impl Read + 'static) -> Result<Self> {
        let progress = Progress::default();
        let decoded = decode(Counted(bytes, progress.clone()));
        let (source, was_utf16) = decoded.map_err(|cause| Error::io(name, cause))?;
        let mut text = Self { progress, source, was_utf16, ended: false, ..Self::of(name, "") };
        let mut head = String::new();
        while text.lines_served < HEAD_LINES
            && let Some(chunk) = text.next_chunk()?
        {
            head.push_str(chunk);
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

/// `text` without blanks at its ends, nor the byte-order mark that joining files leaves there.
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'),
    }
}

/// `text` for a message: in backquotes, and cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// The UTF-8 that `bytes` stand for, and whether they were UTF-16.
fn decode(bytes: impl Read + 'static) -> io::Result<(Box<dyn Read>, bool)> {
    let (mut magic, mut bytes) = peek(bytes)?;
    if magic == [0x1f, 0x8b] {
        (magic, bytes) = peek(MultiGzDecoder::new(bytes))?;
    }
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Ok((Box::new(decoder), matches!(magic[..], [0xff, 0xfe] | [0xfe, 0xff])))
}

/// The first two bytes, and the stream with those put back.
fn peek(mut bytes: impl Read + 'static) -> io::Result<(Vec<u8>, Box<dyn Read>)> {
    let mut magic = Vec::new();
    bytes.by_ref().take(2).read_to_end(&mut magic)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(bytes))))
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
