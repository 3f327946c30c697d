//! Telling a table's header from its titles and its data.

use gi_core::Spelling;

use crate::sample::fields::{
    COUNT_NAMES, LABEL_NAMES, WORD_NAMES, is_count, is_named, most, polarity,
};
use crate::sample::symbols::has_blank;
use crate::sample::{Column, Options};

pub const ID_NAMES: &[&str] = &["id"];
pub const EVENT_NAMES: &[&str] = &["event", "activity", "action", "concept:name"];
/// Headings that give their column no role, but show that their row is the header.
const OTHER_NAMES: &[&str] =
    &["accepted", "gloss", "input", "lemma", "seq", "text", "timestamp", "token", "trace", "valid"];
const KNOWN_NAMES: &[&[&str]] =
    &[WORD_NAMES, LABEL_NAMES, COUNT_NAMES, ID_NAMES, EVENT_NAMES, OTHER_NAMES];
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 12;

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

    fn has_picked_name(&self, options: &Options) -> bool {
        options
            .columns()
            .any(|it| matches!(it, Column::Name(name) if self.position(name).is_some()))
    }

    fn has_name(&self, names: &[&str]) -> bool {
        self.filled().any(|cell| is_named(cell, names))
    }

    fn has_any_name(&self, lists: &[&[&str]]) -> bool {
        lists.iter().any(|names| self.has_name(names))
    }

    /// Whether a cell is a label or a number, as no heading is.
    fn has_value(&self) -> bool {
        self.filled().any(|cell| polarity(cell).is_some() || is_count(cell))
    }

    /// Whether this header gives a column its role. One that does not may be data after all.
    pub fn gives_a_role(&self, options: &Options) -> bool {
        self.has_picked_name(options) || self.has_any_name(&[WORD_NAMES, LABEL_NAMES, COUNT_NAMES])
    }

    /// Whether this looks like the header of the rows `below`.
    fn heads(&self, below: &[Self]) -> bool {
        // `type` and `id,id` are words, and `form,1` is a word and its label.
        if self.filled().all(|cell| Some(cell) == self.filled().next()) {
            return self.filled().count() == 1
                && self.has_name(WORD_NAMES)
                && !most(below, |row| row.filled().count() > 1);
        }
        // Text above labels is left alone: it may be a row whose label is damaged.
        let heads_numbers = |column| {
            let cells = || below.iter().map(|row| row.cell(column));
            self.cell(column).chars().any(char::is_alphabetic)
                && cells().all(is_count)
                && cells().any(|cell| polarity(cell).is_none())
        };
        !self.has_value()
            && (self.has_any_name(KNOWN_NAMES)
                || below.len() > 1 && (0..self.cells.len()).any(heads_numbers))
    }

    /// Whether this can stand above `header` without being data.
    fn is_title_of(&self, header: &Self) -> bool {
        let (filled, is_apart) = (self.filled().count(), self.line + 1 < header.line);
        match header.filled().count() {
            // In one column, only their looks tell titles from words.
            1 => {
                is_apart
                    || filled > 1
                    || has_blank(self.cell(0))
                    || self.cell(0).starts_with("sep=")
            }
            width if filled < width => true,
            _ if is_apart => self.filled().all(|it| polarity(it).is_none()),
            // The upper row of a header in two rows.
            _ => {
                let has_roles =
                    header.has_name(WORD_NAMES) && header.has_any_name(&[LABEL_NAMES, COUNT_NAMES]);
                has_roles && !self.has_value() && !self.has_any_name(KNOWN_NAMES)
            }
        }
    }
}

/// The index of the header among `rows`, if they have one.
pub fn find(rows: &[Cells], options: &Options) -> Option<usize> {
    let is_header = |&index: &usize| {
        let header = &rows[index];
        (header.has_picked_name(options) || header.heads(&rows[index + 1..]))
            && rows[..index].iter().all(|row| row.is_title_of(header))
    };
    // A title may have a heading among its words, so the first candidate is not always the best.
    let rank = |&index: &usize| {
        let is_wide = rows[index].filled().count() > 1;
        (rows[index].has_picked_name(options), is_wide, rows[index].has_name(WORD_NAMES))
    };
    (0..rows.len().min(TITLE_ROWS)).filter(is_header).rev().max_by_key(rank)
}
