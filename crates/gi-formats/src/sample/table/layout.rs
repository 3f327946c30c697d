//! Which column of a table holds what.

use std::collections::BTreeSet;

use gi_core::plural;

use super::grid::Grid;
use super::header::{EVENT_NAMES, ID_NAMES};
use crate::sample::fields::{self, COUNT_NAMES, LABEL_NAMES, WORD_NAMES, is_named, most, polarity};
use crate::sample::{Column, Options};
use crate::text::{Text, quote};
use crate::{Error, Result};

/// The shape of a table. Columns are counted from 0.
#[derive(Debug)]
pub struct Layout {
    pub(super) delimiter: u8,
    /// The line of the header, or 0.
    pub(super) header_line: u64,
    pub(super) header: Vec<String>,
    pub(super) width: usize,
    pub(super) word: usize,
    pub(super) label: Option<usize>,
    /// The label column starts with nothing but `1`, so it may yet turn out to hold counts.
    pub label_may_be_count: bool,
    pub(super) count: Option<usize>,
    pub(super) id: Option<usize>,
}

impl Layout {
    pub fn new(text: &Text, options: &Options, notices: &mut Vec<String>) -> Result<Self> {
        let grid = Grid::of(&text.name, text.head(), options);
        let first_line = grid.header.iter().chain(&grid.rows).next().map_or(1, |row| row.line);
        Self::choose(grid, options, notices)
            .map_err(|cause| Error::at(&text.name, first_line, cause))
    }

    pub fn is_labelled(&self) -> bool {
        self.label.is_some()
    }

    pub fn is_event_log(&self) -> bool {
        self.id.is_some()
    }

    fn choose(grid: Grid, options: &Options, notices: &mut Vec<String>) -> Result<Self, String> {
        let mut columns = Columns { free: grid.used(), grid: &grid };
        let id = columns.picked(&options.id)?;
        let mut word = columns.picked(&options.word)?;
        let mut label = columns.picked(&options.label)?;
        let mut count = columns.picked(&options.count)?;
        if id.is_some() {
            word = word.or_else(|| columns.named(EVENT_NAMES));
        }
        word = word.or_else(|| columns.named(WORD_NAMES));
        // In an event log, `type` is more often the event than a label.
        let has_choice = word.is_some() || columns.free.len() > 1;
        if options.label.is_none() && has_choice {
            label = columns.named(if id.is_some() { &LABEL_NAMES[..1] } else { LABEL_NAMES });
        }
        if options.count.is_none() && id.is_none() {
            count = columns.counts(notices);
        }
        let ids = columns.named(ID_NAMES);
        let seeks_label = options.label.is_none() && label.is_none() && id.is_none();
        let is_pair =
            grid.used().len() == 2 && columns.free.len() + usize::from(word.is_some()) == 2;
        if seeks_label && word.is_none() && columns.starts_with_labels(is_pair) {
            label = columns.first();
        }
        let word = word.or_else(|| columns.first()).or(ids);
        let word =
            word.or(grid.rows.is_empty().then_some(0)).ok_or("no column is left for the word")?;
        let mut label_may_be_count = false;
        if seeks_label && label.is_none() {
            label = columns.labels(is_pair, notices);
            label_may_be_count =
                label.is_some_and(|column| grid.column(column).all(|it| it == "1"));
        }
        if let Some(header) = grid.header.as_ref().filter(|header| !header.gives_a_role(options)) {
            let (line, title) = (header.line, columns.title(word));
            notices.push(format!("line {line} is read as the header, and {title} as the word"));
        }
        if grid.titles > 0 {
            notices.push(format!("skipped {} above the header", plural(grid.titles, "line")));
        }
        let Grid { delimiter, header, width, .. } = grid;
        let (header_line, header) = header.map(|it| (it.line, it.cells)).unwrap_or_default();
        Ok(Self {
            delimiter,
            header_line,
            header,
            width,
            word,
            label,
            label_may_be_count,
            count,
            id,
        })
    }
}

/// The columns that have no role yet.
struct Columns<'a> {
    grid: &'a Grid,
    free: Vec<usize>,
}

impl Columns<'_> {
    fn take(&mut self, column: usize) -> usize {
        self.free.retain(|&free| free != column);
        column
    }

    fn first(&mut self) -> Option<usize> {
        Some(self.take(*self.free.first()?))
    }

    fn title(&self, column: usize) -> String {
        match &self.grid.header {
            Some(header) => format!("the column {}", quote(header.cell(column))),
            None => format!("column {}", column + 1),
        }
    }

    fn picked(&mut self, column: &Option<Column>) -> Result<Option<usize>, String> {
        let Grid { header, rows, width, .. } = self.grid;
        let column = match column {
            None | Some(Column::Absent) => return Ok(None),
            _ if header.is_none() && rows.is_empty() => return Ok(None),
            Some(Column::Number(number)) if (1..=*width).contains(number) => number - 1,
            Some(Column::Number(number)) => {
                return Err(format!("there is no column {number}: the table has {width}"));
            }
            Some(Column::Name(name)) => {
                header.as_ref().and_then(|header| header.position(name)).ok_or_else(|| {
                    let first = header.iter().chain(rows).next().map(|row| row.cells.join(", "));
                    let first = quote(&first.unwrap_or_default());
                    format!("no column is headed {}; the first row has {first}", quote(name))
                })?
            }
        };
        Ok(Some(self.take(column)))
    }

    /// The column headed by the earliest of `names`.
    fn named(&mut self, names: &[&str]) -> Option<usize> {
        let header = self.grid.header.as_ref()?;
        let headed =
            |name| self.free.iter().find(|&&column| is_named(header.cell(column), &[name]));
        Some(self.take(*names.iter().copied().find_map(headed)?))
    }

    /// Whether the rows are like `accept abb`.
    fn starts_with_labels(&self, is_pair: bool) -> bool {
        let is_label = |cell| polarity(cell).is_some();
        let [first, second] = self.free[..] else { return false };
        // The words `0` and `1` may stand beside their counts, but not twice.
        let has_counts = self.grid.column(second).all(|cell| fields::count(cell).is_ok());
        is_pair
            && self.grid.column(first).all(is_label)
            && !self.grid.column(second).all(is_label)
            && (!has_counts && !self.grid.is_mostly_labels(second) || self.grid.rows.len() > 2)
    }

    /// The column that is headed as counts, unless it holds something else, such as shares.
    fn counts(&mut self, notices: &mut Vec<String>) -> Option<usize> {
        let column = self.named(COUNT_NAMES)?;
        if !most(self.grid.column(column), |cell| fields::count(cell).is_err()) {
            return Some(column);
        }
        notices.push(format!(
            "{} is not of whole numbers, so each row counts once",
            self.title(column)
        ));
        None
    }

    /// The labels that no header names. Only a pair of columns has them.
    fn labels(&self, is_pair: bool, notices: &mut Vec<String>) -> Option<usize> {
        let grid = self.grid;
        let is_count = |cell| fields::count(cell).is_ok_and(|count| count > 0);
        let holds_counts =
            |column| grid.column(column).all(is_count) && grid.column(column).any(|it| it != "1");
        let is_two_valued = |column| grid.column(column).collect::<BTreeSet<_>>().len() == 2;
        let mut candidates = self.free.iter().copied().filter(|&column| !holds_counts(column));
        let doubtful = if is_pair {
            let column = candidates.next()?;
            let has_label = grid.column(column).any(|cell| polarity(cell).is_some());
            if grid.is_mostly_labels(column) || has_label && is_two_valued(column) {
                return Some(column);
            }
            Some(column).filter(|&column| grid.rows.len() > 2 && is_two_valued(column))
        } else {
            candidates.find(|&column| grid.is_mostly_labels(column) && grid.has_both_labels(column))
        }?;
        let (title, number) = (self.title(doubtful), doubtful + 1);
        notices
            .push(format!("all words are positive; if {title} labels them, pass --label {number}"));
        None
    }
}
