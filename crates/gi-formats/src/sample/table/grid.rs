//! The first rows of a table, and what they show: its delimiter, its header and its width.

use std::collections::BTreeSet;

use gi_core::Unit;

use super::header::{self, Cells};
use super::records;
use crate::sample::fields::{is_count, most, polarity};
use crate::sample::symbols::is_long;
use crate::sample::{Format, Options};
use crate::text::{Text, extension, quote};

/// How many lines are looked at.
const LINES: usize = 1000;
/// How many columns are looked at: all that a spreadsheet has.
const COLUMNS: usize = 1 << 14;

/// The first rows, cut at one delimiter.
#[derive(Debug)]
pub struct Grid {
    pub delimiter: u8,
    pub titles: usize,
    pub header: Option<Cells>,
    pub rows: Vec<Cells>,
    /// The number of cells in the header, or else in most rows.
    pub width: usize,
}

impl Grid {
    /// The grid of a file that is known to be a table.
    pub fn of(name: &str, head: &str, options: &Options) -> Self {
        let is_tsv = matches!(extension(name).as_str(), "tsv" | "tab");
        let is_likely = |grid: &Self| match grid.delimiter {
            b'\t' => grid.is_regular() && grid.used().len() > 1,
            b',' | b';' if is_tsv => grid.is_wide_and_even() || grid.counts_words(),
            b',' | b';' => grid.is_regular(),
            _ => false,
        };
        let mut grids = Self::candidates(head, options);
        let evident = grids.iter().position(Self::is_evident);
        let by_blanks = || grids.iter().position(Self::labels_words_after_a_blank);
        match evident.or_else(|| grids.iter().position(is_likely)).or_else(by_blanks) {
            Some(index) => grids.swap_remove(index),
            None => Self::new(head, if is_tsv { b'\t' } else { b',' }, options),
        }
    }

    fn candidates(head: &str, options: &Options) -> Vec<Self> {
        let is_pair = |line: &str| line.split_whitespace().take(3).count() <= 2;
        let is_possible = |&&delimiter: &&u8| {
            memchr::memchr(delimiter, head.as_bytes()).is_some()
                && (delimiter != b' ' || head.lines().all(is_pair))
        };
        b"\t;,| ".iter().filter(is_possible).map(|&it| Self::new(head, it, options)).collect()
    }

    fn new(head: &str, delimiter: u8, options: &Options) -> Self {
        let end = head.match_indices('\n').nth(LINES).map_or(head.len(), |(end, _)| end);
        let mut rows = Vec::new();
        // The head may end inside a quote.
        _ = records::for_each(&mut Text::of("", &head[..end]), delimiter, |record| {
            if record.cells().any(|cell| !cell.is_empty()) {
                let cells = record.cells().take(COLUMNS).map(str::to_owned).collect();
                rows.push(Cells { line: record.line, cells });
            }
            Ok(())
        });
        let header = header::find(&rows, options);
        let titles = header.unwrap_or(0);
        let header = header.and_then(|index| rows.drain(..=index).next_back());
        let mut widths: Vec<_> = rows.iter().map(|row| row.cells.len()).collect();
        widths.sort_unstable();
        let usual = widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0]);
        let width = header.as_ref().map(|header| header.cells.len()).or(usual).unwrap_or(1);
        Self { delimiter, titles, header, rows, width }
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// The distinct values of `column`.
    pub fn values(&self, column: usize) -> BTreeSet<&str> {
        self.column(column).collect()
    }

    /// What messages call `column`.
    pub fn title(&self, column: usize) -> String {
        match &self.header {
            Some(header) => format!("the column {}", quote(header.cell(column))),
            None => format!("column {}", column + 1),
        }
    }

    /// The columns that have a header or a value.
    pub fn used(&self) -> Vec<usize> {
        let all = || self.header.iter().chain(&self.rows);
        (0..self.width).filter(|&column| all().any(|row| !row.cell(column).is_empty())).collect()
    }

    /// Whether half the cells of `column` or more are labels.
    pub fn is_mostly_labels(&self, column: usize) -> bool {
        !self.rows.is_empty()
            && !most(self.column(column), |it| polarity(it).is_none() && it != "?")
    }

    /// Whether `column` has numbers from 1 up, and not only `1`.
    pub fn holds_counts(&self, column: usize) -> bool {
        self.column(column).all(|cell| is_count(cell) && polarity(cell) != Some(false))
            && self.column(column).any(|cell| cell != "1")
    }

    /// Whether most rows have the same number of cells, and more than one.
    fn is_regular(&self) -> bool {
        self.width > 1 && most(&self.rows, |row| row.cells.len() == self.width)
    }

    /// Whether several rows all have the same three cells or more.
    fn is_wide_and_even(&self) -> bool {
        let is_even = self.rows.iter().all(|row| row.cells.len() == self.width);
        self.width > 2 && self.rows.len() > 1 && is_even
    }

    /// Whether the rows are like `abb,12`.
    fn counts_words(&self) -> bool {
        let is_counted = |row: &Cells| row.cells.len() == 2 && is_count(row.cell(1));
        self.rows.iter().all(is_counted) && !self.column(0).any(is_count)
    }

    pub fn has_both_labels(&self, column: usize) -> bool {
        let has = |label| self.column(column).any(|cell| polarity(cell) == Some(label));
        has(true) && has(false)
    }

    /// Whether a header or a column of labels leaves no doubt that this is a table.
    fn is_evident(&self) -> bool {
        let has_labels = match self.used()[..] {
            [first, second] => {
                self.is_mostly_labels(second)
                    || self.has_both_labels(first)
                        && self.column(first).all(|it| polarity(it).is_some())
            }
            [only] => only > 0 && self.is_mostly_labels(only),
            _ => false,
        };
        self.delimiter != b' '
            && self.width > 1
            && (self.header.is_some() || has_labels && self.is_regular())
    }

    /// Whether the rows are like `abb 1`, with both labels.
    fn labels_words_after_a_blank(&self) -> bool {
        self.delimiter == b' '
            && self.rows.iter().all(|row| row.cells.len() == 2 && polarity(row.cell(1)).is_some())
            && self.column(0).any(is_long)
            && self.has_both_labels(1)
    }
}

/// A notice for a file that is read as lines, if it may be a table without a header or labels.
pub fn doubt(head: &str, options: &Options) -> Option<String> {
    let grid = Grid::candidates(head, options).into_iter().find(Grid::is_wide_and_even)?;
    let (delimiter, width) = (char::from(grid.delimiter), grid.width);
    Some(format!(
        "`{delimiter}` is read as a symbol; if it parts {width} columns, pass --format table"
    ))
}

/// `table` if a file whose name says nothing is one; `lines` too if it could as well be that.
pub fn formats(head: &str, options: &Options) -> Vec<Format> {
    let grids = Grid::candidates(head, options);
    let is_asked = options.columns().next().is_some();
    let is_table = |grid: &Grid| match grid.delimiter {
        b' ' => false,
        b'\t' => {
            grid.is_evident()
                || grid.is_regular()
                    && grid.used().len() > 1
                    && grid.rows.iter().all(|row| row.cells.len() <= grid.width)
        }
        _ => grid.is_evident() || is_asked && grid.is_regular(),
    };
    if grids.iter().any(is_table) || is_asked && Grid::of("", head, options).header.is_some() {
        vec![Format::Table]
    } else if options.unit != Some(Unit::Tokens)
        && grids.iter().any(Grid::labels_words_after_a_blank)
    {
        vec![Format::Table, Format::Lines]
    } else {
        Vec::new()
    }
}
