//! The first rows of a table, and what they show: its delimiter, its header and its width.

use gi_core::Spelling;

use super::records;
use crate::sample::fields::{
    COUNT_NAMES, LABEL_NAMES, WORD_NAMES, count, is_named, most, polarity,
};
use crate::sample::symbols::{has_blank, is_long};
use crate::sample::{Column, Format, Options, detect};
use crate::text::Text;

pub const ID_NAMES: &[&str] = &["id"];
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 12;
/// How many lines are looked at.
const LINES: usize = 1000;

/// A row that has a cell with something in it.
#[derive(Debug)]
pub struct Cells {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Cells {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The column with the header `name`: in that very case if there is one, else in any.
    pub fn position(&self, name: &str) -> Option<usize> {
        let folded = |text| Spelling { lowercase: true, ..Spelling::default() }.normalize(text);
        let exact = self.cells.iter().position(|cell| cell == name);
        exact.or_else(|| self.cells.iter().position(|cell| folded(cell) == folded(name)))
    }

    fn is_header(&self, options: &Options) -> bool {
        let is_picked =
            |it: &Column| matches!(it, Column::Name(name) if self.position(name).is_some());
        let names = [WORD_NAMES, LABEL_NAMES, COUNT_NAMES, ID_NAMES];
        let is_name = |cell| names.iter().any(|names| is_named(cell, names));
        // `form,1` is a word and its label; `type` alone is a word.
        let is_value = |cell| polarity(cell).is_some() || count(cell).is_ok();
        options.columns().any(is_picked)
            || match self.filled().collect::<Vec<_>>()[..] {
                [only] => is_named(only, WORD_NAMES),
                _ => self.filled().any(is_name) && !self.filled().any(is_value),
            }
    }
}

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
        let is_tsv = matches!(detect::extension(name).as_str(), "tsv" | "tab");
        let is_likely = |grid: &Self| match grid.delimiter {
            b'\t' => grid.is_regular(),
            b',' | b';' => !is_tsv && grid.is_regular(),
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
        let occurs = |delimiter: &&u8| memchr::memchr(**delimiter, head.as_bytes()).is_some();
        b"\t;,| ".iter().filter(occurs).map(|&it| Self::new(head, it, options)).collect()
    }

    fn new(head: &str, delimiter: u8, options: &Options) -> Self {
        // A row that is cut at every blank is a table's only if it is short.
        let (lines, columns) = if delimiter == b' ' { (50, 3) } else { (LINES, 1 << 14) };
        let end = head.match_indices('\n').nth(lines).map_or(head.len(), |(end, _)| end);
        let mut rows = Vec::new();
        // The head may end inside a quote.
        _ = records::for_each(&mut Text::of("", &head[..end]), delimiter, |record| {
            if record.cells().any(|cell| !cell.is_empty()) {
                let cells = record.cells().take(columns).map(str::to_owned).collect();
                rows.push(Cells { line: record.line, cells });
            }
            Ok(())
        });
        let header = find_header(&rows, options);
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

    /// Whether most rows have the same number of cells, and more than one.
    fn is_regular(&self) -> bool {
        self.width > 1 && most(&self.rows, |row| row.cells.len() == self.width)
    }

    /// Whether a header or a column of labels leaves no doubt that this is a table.
    fn is_evident(&self) -> bool {
        let has_labels = match self.used()[..] {
            [_, second] => self.is_mostly_labels(second),
            [only] => only > 0 && self.is_mostly_labels(only),
            _ => false,
        };
        self.delimiter != b' '
            && self.width > 1
            && (self.header.is_some() || has_labels && self.is_regular())
    }

    /// Whether the rows are like `abb 1`, with both labels.
    fn labels_words_after_a_blank(&self) -> bool {
        let has = |label| self.column(1).any(|cell| polarity(cell) == Some(label));
        self.delimiter == b' '
            && self.rows.iter().all(|row| row.cells.len() == 2 && polarity(row.cell(1)).is_some())
            && self.column(0).any(is_long)
            && has(true)
            && has(false)
    }
}

/// The index of the header. Only titles stand above it: rows with fewer cells than it has.
fn find_header(rows: &[Cells], options: &Options) -> Option<usize> {
    let is_title = |row: &Cells, header: &Cells| match header.filled().count() {
        // In one column, only their looks tell titles from words.
        1 => row.filled().count() > 1 || has_blank(row.cell(0)) || row.line + 1 < header.line,
        width => {
            row.filled().count() < width
                || row.filled().all(|it| polarity(it).is_none()) && row.line + 1 < header.line
        }
    };
    (0..rows.len().min(TITLE_ROWS)).find(|&index| {
        let header = &rows[index];
        header.is_header(options) && rows[..index].iter().all(|row| is_title(row, header))
    })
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
    } else if options.unit.is_none() && grids.iter().any(Grid::labels_words_after_a_blank) {
        vec![Format::Table, Format::Lines]
    } else {
        Vec::new()
    }
}
