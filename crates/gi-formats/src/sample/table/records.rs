//! Lines to cells, with the line numbers and the blank lines that a CSV reader would lose.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::text::{Text, quote, trim};
use crate::{Error, Result};

/// The cells of one row.
#[derive(Debug, Clone, Copy)]
pub struct Record<'a> {
    pub line: u64,
    text: &'a str,
    ends: &'a [usize],
    /// The bytes of the delimiter between two cells of `text`.
    gap: usize,
    /// The row as it is written, if it has quotes.
    quoted: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The trimmed cell at `column`; empty past the last.
    #[inline]
    pub fn cell(&self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before] + self.gap);
        trim(&self.text[start..end])
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// The cell at `column`, unless a stray quote has changed it.
    pub fn exact_cell(&self, column: usize) -> Result<&'a str, String> {
        let cell = self.cell(column);
        let Some(written) = self.quoted else { return Ok(cell) };
        let is_intact = written.contains(cell) || written.contains(&cell.replace('"', "\"\""));
        if is_intact && !cell.contains('\n') {
            return Ok(cell);
        }
        let first = quote(written.lines().next().unwrap_or_default());
        Err(format!("{first} has a stray quote, or a line break in its word; {ESCAPE}"))
    }
}

const ESCAPE: &str = "a cell that starts with `\"` must end with one, and double those inside";

/// Serves every row of `text`. A blank line is a row of one empty cell.
pub fn for_each(
    text: &mut Text,
    delimiter: u8,
    mut visit: impl FnMut(Record<'_>) -> Result<()>,
) -> Result<()> {
    let (mut ends, mut quoted) = (Vec::new(), Quoted::new(delimiter));
    text.for_each_line(|content, line| {
        if quoted.is_open() || memchr::memchr(b'"', content.as_bytes()).is_some() {
            return quoted.add(content, line, &mut visit);
        }
        // Without quotes the cells are read where they lie, which saves a copy of every byte.
        ends.clear();
        ends.extend(memchr::memchr_iter(delimiter, content.as_bytes()).chain([content.len()]));
        visit(Record { line, text: content, ends: &ends, gap: 1, quoted: None })
    })?;
    if quoted.is_open() {
        return Err(Error::at(
            &text.name,
            quoted.line,
            format!("a quote is never closed; {ESCAPE}"),
        ));
    }
    Ok(())
}

/// A row with quotes, which may take several lines.
struct Quoted {
    parser: Reader,
    delimiter: u8,
    /// Its first line, and its lines so far as they are written.
    line: u64,
    written: String,
    /// Its cells so far, one after the other, and where each ends.
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl Quoted {
    fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        let (line, written, cells, ends) = Default::default();
        Self { parser, delimiter, line, written, cells, ends }
    }

    fn is_open(&self) -> bool {
        !self.written.is_empty()
    }

    /// Adds a line, and shows `visit` the row if that completes it.
    fn add(
        &mut self,
        content: &str,
        line: u64,
        visit: impl FnOnce(Record<'_>) -> Result<()>,
    ) -> Result<()> {
        if !self.is_open() {
            self.line = line;
        }
        let Self { parser, delimiter, line, written, cells, ends } = self;
        let (start, bytes, count) = (written.len(), cells.len(), ends.len());
        written.extend([content, "\n"]);
        let input = &written.as_bytes()[start..];
        // The parser writes into room that is there already.
        cells.resize(bytes + input.len() + 1, 0);
        ends.resize(count + memchr::memchr_iter(*delimiter, input).count() + 2, 0);
        let (state, _, more_bytes, more_ends) =
            parser.read_record(input, &mut cells[bytes..], &mut ends[count..]);
        cells.truncate(bytes + more_bytes);
        ends.truncate(count + more_ends);
        if state == ReadRecordResult::Record {
            let text = &String::from_utf8_lossy(cells);
            visit(Record { line: *line, text, ends, gap: 0, quoted: Some(written) })?;
            written.clear();
            cells.clear();
            ends.clear();
        }
        Ok(())
    }
}
