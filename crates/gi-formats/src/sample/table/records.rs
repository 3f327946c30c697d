//! Lines to cells, with the line numbers and the blank lines that a CSV reader would lose.

use csv_core::{ReadRecordResult, ReaderBuilder};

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
    let mut parser = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut written, mut cells, mut ends) = (String::new(), Vec::new(), Vec::new());
    // The first line of the quoted row in hand, and how much of `cells` and `ends` it fills.
    let mut open: Option<(u64, usize, usize)> = None;
    text.for_each_line(|content, line| {
        if open.is_none() && memchr::memchr(b'"', content.as_bytes()).is_none() {
            ends.clear();
            ends.extend(memchr::memchr_iter(delimiter, content.as_bytes()).chain([content.len()]));
            return visit(Record { line, text: content, ends: &ends, gap: 1, quoted: None });
        }
        let (line, bytes, count) = open.take().unwrap_or((line, 0, 0));
        let start = written.len();
        written.extend([content, "\n"]);
        let input = &written.as_bytes()[start..];
        cells.resize(bytes + input.len() + 1, 0);
        ends.resize(count + memchr::memchr_iter(delimiter, input).count() + 2, 0);
        let (state, _, more_bytes, more_ends) =
            parser.read_record(input, &mut cells[bytes..], &mut ends[count..]);
        let (bytes, count) = (bytes + more_bytes, count + more_ends);
        if state != ReadRecordResult::Record {
            open = Some((line, bytes, count));
            return Ok(());
        }
        let text = &String::from_utf8_lossy(&cells[..bytes]);
        visit(Record { line, text, ends: &ends[..count], gap: 0, quoted: Some(&written) })?;
        written.clear();
        Ok(())
    })?;
    match open {
        Some((line, ..)) => {
            Err(Error::at(&text.name, line, format!("a quote is never closed; {ESCAPE}")))
        }
        None => Ok(()),
    }
}
